// Which of a changed doc's references are old: they stood in it before, or in text that the change moved there.
import type { Doc } from "../../markdown/document.ts";
import { isMarkdown } from "../../markdown/file-names.ts";
import type { Reference } from "../../markdown/references/reference.ts";
import type { Model } from "../../model/model.ts";
import { readDocs } from "../../model/reader.ts";
import type { Change, ChangedFile } from "../../repo/change.ts";
import type { RepoView } from "../../repo/view.ts";
import { groupBy } from "../../util/collections.ts";
import { fileNameOf } from "../../util/paths.ts";
import { resolve } from "./resolve.ts";

/** A reference, and the doc in which it stands. */
export interface Placed {
  docPath: string;
  reference: Reference;
}

/** For each old reference in a changed doc, where and how it stood before. */
export type Origins = Map<Reference, Placed>;

const meaningOf = ({ form, target, anchor, lastLine, searchText, saidToBe, base }: Reference) =>
  [form === "sample", target, anchor, lastLine, searchText, saidToBe, base].join("\0");

/** When a doc or its target moves, the folders in a path are rewritten and the rest stays. */
const endOf = (reference: Reference) =>
  meaningOf({ ...reference, target: fileNameOf(reference.target), base: undefined });

const placed = ({ path, references }: Doc): Placed[] => references.map((reference) => ({ docPath: path, reference }));

const pointsInside = ({ anchor, lastLine, searchText }: Reference) => Boolean(anchor ?? lastLine ?? searchText);

/** Pairs each old reference with one new one, so that a second copy of an old break is new. Returns those left over. */
function pair(
  old: Placed[],
  now: Placed[],
  keyOf: typeof meaningOf,
  origins: Origins,
): { gone: Placed[]; added: Placed[] } {
  const waiting = groupBy(old, ({ reference }) => [keyOf(reference)]);
  const added = now.filter(({ reference }) => {
    const origin = waiting.get(keyOf(reference))?.shift();
    if (origin) origins.set(reference, origin);
    return !origin;
  });
  return { gone: [...waiting.values()].flat(), added };
}

async function compare(model: Model, before: RepoView, files: ChangedFile[], origins: Origins) {
  const wanted = files
    .filter(({ status }) => status !== "added")
    .map(({ path, oldPath }) => ({ path: oldPath, role: model.roles.get(path) ?? ("doc" as const) }));
  const old = new Map((await readDocs(before, wanted, model.reading)).map((doc) => [doc.path, placed(doc)]));
  const now = new Map((await model.open(files.map(({ path }) => path))).map((doc) => [doc.path, placed(doc)]));
  const pairs = files.map(({ path, oldPath }) => pair(old.get(oldPath) ?? [], now.get(path) ?? [], meaningOf, origins));
  return { gone: pairs.flatMap(({ gone }) => gone), added: pairs.flatMap(({ added }) => added) };
}

export async function originsIn(model: Model, docs: Doc[], { before, files }: Change): Promise<Origins> {
  const origins: Origins = new Map();
  const linted = new Set(docs.map(({ path }) => path));
  const changed = files.filter(({ path }) => linted.has(path));
  if (!before || !changed.length) return origins;
  const own = await compare(model, before, changed, origins);
  const mayBeBroken = (view: RepoView, { docPath, reference }: Placed) =>
    reference.form === "task" || pointsInside(reference) || !resolve(view, docPath, reference);
  const doubtful = own.added.filter((each) => each.reference.form !== "sample" && mayBeBroken(model.view, each));
  if (!doubtful.length) return origins;

  // Text may also have come from a doc that is deleted or not linted. Only one that holds such a name is parsed.
  const others = files.filter(
    ({ path, oldPath, status }) => status !== "added" && !linted.has(path) && isMarkdown(oldPath),
  );
  before.prefetch(others.map(({ oldPath }) => oldPath));
  const names = [...new Set(doubtful.map(({ reference }) => fileNameOf(reference.target)))];
  const sources = others.filter(({ oldPath }) => {
    const text = before.read(oldPath) ?? "";
    return names.some((name) => text.includes(name));
  });
  const gone = [...own.gone, ...(await compare(model, before, sources, origins)).gone];
  const left = pair(gone, doubtful, meaningOf, origins);
  const respelt = left.gone.filter((each) => mayBeBroken(before, each));
  if (files.some(({ status }) => status === "renamed")) pair(respelt, left.added, endOf, origins);
  return origins;
}

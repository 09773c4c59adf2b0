import { isMarkdown } from "../../markdown/file-names.ts";
import type { Reference } from "../../markdown/references/reference.ts";
import type { Model } from "../../model/model.ts";
import { readDocs } from "../../model/reader.ts";
import type { RepoView } from "../../repo/view.ts";
import { parentOf } from "../../util/paths.ts";
import { FileIndex } from "./file-index.ts";
import { resolve } from "./resolve.ts";

/** A file that a reference points into. */
export interface Target {
  path: string;
  text(): string;
  anchors?: string[];
}

/** The README that GitHub shows on a folder's page. For the root it also looks in two other places. */
function readmeOf(view: RepoView, folder: string): string | undefined {
  const readmes = FileIndex.of(view).namedLike("readme.md").filter(isMarkdown);
  const places = folder ? [folder] : [".github", "", "docs"];
  const [path] = places.flatMap((place) => readmes.filter((readme) => parentOf(readme) === place));
  return path && view.realPath(path);
}

/** For each reference, the one file that it points into, unless that is empty. Files and docs are read in one go. */
export async function targetsIn(
  view: RepoView,
  model: Model,
  places: { docPath: string; reference: Reference }[],
): Promise<(Target | undefined)[]> {
  const paths = places.map(({ docPath, reference }) => {
    const found = resolve(view, docPath, reference)?.paths ?? [];
    const [only] = found.length === 1 ? found : [];
    const isFolderPage =
      only !== undefined && view.kind(only) === "directory" && reference.form === "link" && reference.anchor;
    const path = isFolderPage ? readmeOf(view, only) : only;
    return path && view.kind(path) === "file" ? path : undefined;
  });
  const distinct = [...new Set(paths.flatMap((path) => path ?? []))];
  if (distinct.length) view.prefetch(distinct);
  const linked = new Set(paths.filter((path, index) => path && isMarkdown(path) && places[index]?.reference.anchor));
  const wanted = [...linked].map((path = "") => ({ path, role: model.roles.get(path) ?? ("doc" as const) }));
  const anchors = new Map(
    (await readDocs(view, wanted, model.reading)).map((doc) => [doc.path, doc.size.bytes ? doc.anchors : undefined]),
  );
  const targetAt = (path: string): Target | undefined => {
    const bytes = view.bytes(path);
    let text: string | undefined;
    const read = () => {
      text ??= view.read(path) ?? "";
      return text;
    };
    return bytes instanceof Buffer && bytes.length ? { path, text: read, anchors: anchors.get(path) } : undefined;
  };
  const targets = new Map(distinct.map((path) => [path, targetAt(path)]));
  return paths.map((path) => (path ? targets.get(path) : undefined));
}

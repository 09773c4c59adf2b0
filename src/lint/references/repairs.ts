import { distance } from "fastest-levenshtein";
import { fileKind, isGlob } from "../../markdown/references/notation.ts";
import type { RepoView } from "../../repo/view.ts";
import { fileNameOf, parentOf } from "../../util/paths.ts";
import { differentlyCased } from "./evidence.ts";
import { FileIndex } from "./file-index.ts";
import type { Mention } from "./mentions.ts";
import { destinationOf, type Renames, withCommittedRenames } from "./renames.ts";
import { isLinkOrImport, joined, resolve, startingFolders, tailOf } from "./resolve.ts";
import { rewritten } from "./rewrite.ts";

export interface Repair {
  /** The path that the reference should lead to. */
  path: string;
  /** The reference's new text. Only what git or letter case makes certain has one. */
  text?: string;
  cause: "moved" | "case" | "similar";
}

interface Place {
  path: string;
  from?: string;
}

/** A glob moves with the folder before its first wildcard. */
function splitGlob(path: string): [folder: string, pattern: string] {
  const cut = isGlob(path) ? path.lastIndexOf("/", path.search(/[*{]/)) : path.length;
  return cut < 0 ? ["", path] : [path.slice(0, cut), path.slice(cut)];
}

/** Where the reference may have led when it was written, most likely first. */
function formerPlaces({ doc, reference, before }: Mention, renames: Renames): Place[] {
  const was = before && resolve(before.view, before.docPath, before.reference);
  const docPaths = was
    ? [before.docPath]
    : [doc.path, ...[...renames].flatMap(([old, { to }]) => (to === doc.path ? old : []))];
  const places = docPaths.flatMap((docPath) =>
    startingFolders(docPath, reference).flatMap((start) => {
      const path = joined(start, reference.target);
      const isRelativeToDoc =
        start === parentOf(docPath) && (isLinkOrImport(reference) || reference.target.startsWith("."));
      const from = isRelativeToDoc && !/^\/|^mdc:/.test(reference.text) ? parentOf(doc.path) : start;
      return path && (!was || start === was.from) ? [{ path, from }] : [];
    }),
  );
  if (was?.from !== undefined || isLinkOrImport(reference)) return places;
  const byEnd = was?.paths ?? [...renames.keys()].filter((path) => path.endsWith(`/${tailOf(reference)}`));
  return byEnd.length === 1 ? [...places, { path: byEnd[0] as string }] : places;
}

function moved(view: RepoView, mention: Mention, renames: Renames): Repair | undefined {
  for (const { path, from } of formerPlaces(mention, renames)) {
    const [folder, pattern] = splitGlob(path);
    const destination = destinationOf(view, renames, folder);
    if (!destination || (pattern && destination === folder)) continue;
    const place = { path: destination + pattern, from };
    return { path: place.path, text: rewritten(view, mention.doc.path, mention.reference, place), cause: "moved" };
  }
  return undefined;
}

function miscased(view: RepoView, { doc, reference }: Mention): Repair | undefined {
  const path = differentlyCased(view, doc, reference);
  if (!path) return undefined;
  const leadsThere = (start: string) => joined(start, reference.target)?.toLowerCase() === path.toLowerCase();
  const from = startingFolders(doc.path, reference).find(leadsThere);
  return { path, text: rewritten(view, doc.path, reference, { path, from }), cause: "case" };
}

/** The one name that is a slip of the keyboard away from this one. */
export function nearestName(name: string, names: Iterable<string>): string | undefined {
  const close = [...new Set(names)].filter((other) => distance(name, other) <= Math.min(2, name.length / 4));
  return close.length === 1 ? close[0] : undefined;
}

function similar(view: RepoView, { doc, reference }: Mention): Repair | undefined {
  const index = FileIndex.of(view);
  const name = fileNameOf(reference.target);
  const folder = parentOf(tailOf(reference));
  const home = folder && resolve(view, doc.path, { ...reference, base: undefined, target: `${folder}/` })?.paths[0];
  const typo = home && nearestName(name, index.childrenOf(home).map(fileNameOf));
  const alike = index.namedLike(name).filter((path) => fileKind(path) === fileKind(name));
  const choices = [
    index.named(name),
    alike.filter((path) => parentOf(path) === home),
    typo ? [`${home}/${typo}`] : [],
    alike,
  ];
  const path = choices.find((paths) => paths.length === 1)?.[0];
  return path ? { path, cause: "similar" } : undefined;
}

function formerPaths({ doc, reference }: Mention): string[] {
  const places = startingFolders(doc.path, reference).flatMap(
    (start) => splitGlob(joined(start, reference.target) ?? "")[0] || [],
  );
  return isLinkOrImport(reference) ? [...places, doc.path] : places;
}

const formerEndings = ({ reference }: Mention): string[] =>
  isLinkOrImport(reference) || isGlob(reference.target) ? [] : [tailOf(reference)];

/** For each broken reference, where it should lead. History is read only for those that the change does not explain. */
export function repairsOf(view: RepoView, mentions: Mention[], pending: Renames): (Repair | undefined)[] {
  const repairs = mentions.map((mention) => moved(view, mention, pending));
  const unexplained = mentions.filter(
    ({ before, isUnderReview }, index) =>
      !repairs[index] && (!before || (isUnderReview && !resolve(before.view, before.docPath, before.reference))),
  );
  const sought = { paths: unexplained.flatMap(formerPaths), endings: unexplained.flatMap(formerEndings) };
  const renames = withCommittedRenames(view, pending, sought);
  return mentions.map(
    (mention, index) =>
      repairs[index] ?? moved(view, mention, renames) ?? miscased(view, mention) ?? similar(view, mention),
  );
}

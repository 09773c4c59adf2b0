import type { Doc } from "../../model/document.ts";
import { extensionOf, fileKind, isGlob, nameOf } from "../../model/references/notation.ts";
import type { Reference } from "../../model/references/reference.ts";
import type { RepoView } from "../../repo/view.ts";
import { FileIndex, parentOf, remembered } from "./file-index.ts";
import { joined, resolve, startingFolders, tailOf } from "./resolve.ts";

/** What the repository shows about a missing path. */
export interface Evidence {
  shape: "file" | "folder" | "glob" | "word";
  /** How many of its first folders exist, from a folder where a reader would start. */
  rooted: number;
  /** Whether the folder that should hold it exists anywhere. */
  housed: boolean;
  /** Whether the repository has files of its type. */
  native: boolean;
  /** Whether the others in its list, table, tree or line mostly exist, or all do not. */
  company?: "present" | "absent";
  /** Whether one or two files elsewhere have its name, or nearly. */
  lookalike: boolean;
  /** Whether little that the doc names exists, so that it is likely about some other project. */
  foreignDoc: boolean;
}

interface Tally {
  found: number;
  all: number;
}

const tallies = new WeakMap<Doc, Map<string, Tally>>();

/** How many paths exist in the whole doc, in each list, and of each type on each line. */
function talliesOf(view: RepoView, doc: Doc): Map<string, Tally> {
  const counts = tallies.get(doc) ?? new Map<string, Tally>();
  if (tallies.has(doc)) return counts;
  tallies.set(doc, counts);
  for (const reference of doc.references) {
    const { form, target, stance, list, line } = reference;
    if (form === "task" || form === "sample" || (stance && stance !== "example") || !target) continue;
    const exists = Boolean(resolve(view, doc.path, reference));
    if (!exists && form !== "tree" && !fileKind(target) && !target.endsWith("/")) continue;
    for (const key of ["doc", `list ${list}`, `line ${line} ${extensionOf(target)}`]) {
      const tally = remembered(counts, key, () => ({ found: 0, all: 0 }));
      tally.found += Number(exists);
      tally.all++;
    }
  }
  return counts;
}

function companyOf(counts: Map<string, Tally>, { list, line, target }: Reference): Evidence["company"] {
  const { found = 0, all = 0 } = counts.get(list ? `list ${list}` : `line ${line} ${extensionOf(target)}`) ?? {};
  if (found && found >= (all - 1) / 2) return "present";
  return list && !found && all > 2 ? "absent" : undefined;
}

function rootedDepth(view: RepoView, doc: Doc, reference: Reference): number {
  const [climb = ""] = /^(?:\.{0,2}\/)*/.exec(reference.target) ?? [];
  const folders = reference.target.slice(climb.length).replace(/\/$/, "").split("/").slice(0, -1);
  const depths = startingFolders(doc.path, reference).map((start) => {
    const exists = (_: string, index: number) =>
      view.kind(joined(start, climb + folders.slice(0, index + 1).join("/")) ?? "/");
    return folders.findLastIndex(exists) + 1;
  });
  return Math.max(0, ...depths);
}

export function gather(view: RepoView, doc: Doc, reference: Reference): Evidence {
  const index = FileIndex.of(view);
  const { target, form, base } = reference;
  const tail = tailOf(reference);
  const native = index.hasExtension(extensionOf(target));
  const isFile = fileKind(target) || native || form === "tree";
  const counts = talliesOf(view, doc);
  const { found = 0, all = 0 } = counts.get("doc") ?? {};
  const parent = { ...reference, target: `./${parentOf(target.slice(0, -1))}` };
  const alike = index.namedLike(nameOf(tail)).filter((path) => fileKind(path) === fileKind(target));
  return {
    shape: isGlob(target) ? "glob" : target.endsWith("/") ? "folder" : isFile ? "file" : "word",
    rooted: rootedDepth(view, doc, reference),
    housed:
      form === "tree" && base ? Boolean(resolve(view, doc.path, parent)) : index.endingIn(parentOf(tail)).length > 0,
    native,
    company: companyOf(counts, reference),
    lookalike: alike.length === 1 || alike.length === 2,
    foreignDoc: all >= 5 && found < all / 4,
  };
}

/** The path that differs from a reference only in letter case. */
export function differentlyCased(view: RepoView, doc: Doc, reference: Reference): string | undefined {
  const wanted = startingFolders(doc.path, reference).map((from) => joined(from, reference.target)?.toLowerCase());
  return FileIndex.of(view)
    .namedLike(nameOf(reference.target))
    .find((path) => wanted.includes(path.toLowerCase()));
}

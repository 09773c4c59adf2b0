import type { Doc } from "../../model/document.ts";
import type { Severity } from "../../model/finding.ts";
import { extensionOf, fileKind, isGlob, nameOf } from "../../model/references/notation.ts";
import type { Reference } from "../../model/references/reference.ts";
import { instructionKind } from "../../model/roles.ts";
import type { RepoView } from "../../repo/view.ts";
import { FileIndex, parentOf } from "./file-index.ts";
import { isFollowed, joined, resolve, startingFolders, tailOf } from "./resolve.ts";

/** What the repository shows about a missing path. */
interface Evidence {
  shape: "file" | "folder" | "glob" | "word";
  /** How many of its first folders exist, from a folder where a reader would start. */
  rooted: number;
  /** Whether the folder that should hold it exists anywhere. */
  housed: boolean;
  /** Whether the repository has files of its type. */
  native: boolean;
  /** Whether most other items of its list, table or tree exist. */
  listed: boolean;
  /** Whether something has nearly its name. */
  lookalike: boolean;
}

const shares = new WeakMap<Doc, Map<number | undefined, { found: number; all: number }>>();

/** How many of a list's items exist; with no list, how many of the doc's paths do. */
function tally(view: RepoView, doc: Doc, list: number | undefined): { found: number; all: number } {
  if (!shares.has(doc)) {
    const counts = new Map<number | undefined, { found: number; all: number }>();
    for (const reference of doc.references) {
      const { form, target, stance } = reference;
      if (form === "task" || form === "sample" || stance) continue;
      if (form !== "tree" && !fileKind(target) && !target.endsWith("/")) continue;
      const exists = Number(Boolean(resolve(view, doc.path, reference)));
      for (const key of new Set([undefined, reference.list])) {
        const { found = 0, all = 0 } = counts.get(key) ?? {};
        counts.set(key, { found: found + exists, all: all + 1 });
      }
    }
    shares.set(doc, counts);
  }
  return shares.get(doc)?.get(list) ?? { found: 0, all: 0 };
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

function gather(view: RepoView, doc: Doc, reference: Reference): Evidence {
  const index = FileIndex.of(view);
  const { target, list, form } = reference;
  const tail = tailOf(reference);
  const native = index.hasExtension(extensionOf(target));
  const isFile = fileKind(target) || native || form === "tree";
  const { found, all } = tally(view, doc, list);
  const parent =
    form === "tree" && reference.base ? { ...reference, target: `./${parentOf(target.slice(0, -1))}` } : undefined;
  return {
    shape: isGlob(target) ? "glob" : target.endsWith("/") ? "folder" : isFile ? "file" : "word",
    rooted: rootedDepth(view, doc, reference),
    housed: parent ? Boolean(resolve(view, doc.path, parent)) : index.endingIn(parentOf(tail)).length > 0,
    native,
    listed: list !== undefined && found > 0 && found >= (all - 1) / 2,
    lookalike: index.namedLike(nameOf(tail)).some((path) => fileKind(path) === fileKind(target)),
  };
}

/** An entry of a drawing that is otherwise true to the repository. */
function weighTreeEntry({ listed, housed, lookalike, shape }: Evidence): Severity | undefined {
  if (!listed) return undefined;
  return housed && !lookalike && shape !== "glob" ? "error" : "warning";
}

/** A name alone could be anybody's file, so it is never a sure break. */
function weighName({ form, target }: Reference, { shape, native, listed, lookalike }: Evidence): Severity | undefined {
  if (shape === "word" || shape === "glob") return undefined;
  if (listed) return "warning";
  if (shape === "folder" || !native || fileKind(target) !== "source") return undefined;
  const isProduct = form === "prose" && extensionOf(target) === "js";
  return !isProduct && (lookalike || form === "code" || form === "run") ? "warning" : undefined;
}

function weighPath({ form, target }: Reference, evidence: Evidence): Severity | undefined {
  const { shape, rooted, housed, native, listed, lookalike } = evidence;
  // Without an extension or a final slash it may be a branch, a package, a route or "either/or".
  if (shape === "word") {
    if (form === "prose" || !rooted) return undefined;
    return rooted > 1 || form === "run" || listed ? "error" : "warning";
  }
  if (shape === "glob") return rooted ? "warning" : undefined;
  if (rooted) return shape === "folder" || native || listed ? "error" : "warning";
  if (target.startsWith("/")) return undefined;
  const isSource = native && fileKind(target) === "source";
  if (housed && isSource) return "error";
  return listed || isSource || (housed && (native || shape === "folder")) || (lookalike && native)
    ? "warning"
    : undefined;
}

/** The path that differs from a reference only in letter case. */
export function differentlyCased(view: RepoView, doc: Doc, reference: Reference): string | undefined {
  const wanted = startingFolders(doc.path, reference).map((from) => joined(from, reference.target)?.toLowerCase());
  return FileIndex.of(view)
    .namedLike(nameOf(reference.target))
    .find((path) => wanted.includes(path.toLowerCase()));
}

/** How sure it is that a missing path is a break: an error, a warning, or too doubtful to mention. */
export function weigh(view: RepoView, doc: Doc, reference: Reference): Severity | undefined {
  const { form, target, base, stance, needle } = reference;
  // `../../issues` leaves the repository for its pages on the forge, and `/guide/start` is a site's route.
  if (startingFolders(doc.path, reference).every((from) => joined(from, target) === undefined)) return undefined;
  const evidence = gather(view, doc, reference);
  if (isFollowed(reference)) {
    const isRoute = target.startsWith("/") && !evidence.rooted && !/\.mdx?$/.test(target);
    return isRoute ? undefined : "error";
  }
  if (needle) return "error";
  // A tree's first line is often the name of the repository, or of a checkout.
  if (form === "tree" && reference.line - 1 === reference.list && !fileKind(target) && !evidence.rooted)
    return undefined;
  if (base && form !== "tree" && !resolve(view, doc.path, { ...reference, base: undefined, target: base }))
    return undefined;
  const isName = !/.\/./.test(target.replace(/^\.\//, ""));
  if (differentlyCased(view, doc, reference) && evidence.shape !== "word") return isName ? "warning" : "error";
  const severity = form === "tree" ? weighTreeEntry(evidence) : (isName ? weighName : weighPath)(reference, evidence);
  if (stance === "example") return severity === "error" && evidence.lookalike ? "warning" : undefined;
  // A doc in which little exists is about some other project, as a shared skill often is. A lesson tells of the past.
  const { found, all } = tally(view, doc, undefined);
  const isDoubtful = (all >= 5 && found < all / 4) || doc.role === "lessons" || instructionKind(doc.path) === "skill";
  // An argument often shows how to call a program, as in `pytest tests/test_users.py`.
  if (!isDoubtful) return severity && form === "shell" ? "warning" : severity;
  return severity === "error" ? "warning" : undefined;
}

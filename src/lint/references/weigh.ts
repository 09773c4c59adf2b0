import type { Doc } from "../../model/document.ts";
import type { Severity } from "../../model/finding.ts";
import { fileKind } from "../../model/references/notation.ts";
import type { Reference } from "../../model/references/reference.ts";
import type { RepoView } from "../../repo/view.ts";
import { isSecondHand } from "./claims.ts";
import { differentlyCased, type Evidence, gather } from "./evidence.ts";
import { FileIndex } from "./file-index.ts";
import { isFollowed, joined, resolve, startingFolders, tailOf } from "./resolve.ts";

/** A sure break, a likely one, or too doubtful to mention. */
type Weight = Severity | undefined;

/** Names that stand for a kind of file as often as for one file. */
const GENERIC_NAME = /^(?:README|SKILL|AGENTS|CLAUDE|GEMINI|index|main|mod|__init__)\.\w+$/i;
/** `chart.js`, `Bun.sql` and `res.go` are products and members as often as files. */
const PRODUCT_OR_MEMBER = /^[a-z\d]+\.js$|^[A-Z][a-z]+\.(?:sql|sh|go|css)$/;

/** A tool's folder and settings, such as `.vscode/settings.json`, are as often a user's own. */
const TOOL_SETTINGS = /^\.(?!github\/)[\w-]+\/(?:[\w-]+\/?|[\w.-]+\.(?:json|toml|ya?ml))$/;

function weighLink({ target }: Reference, { rooted }: Evidence): Weight {
  const isSiteRoute = target.startsWith("/") && !rooted && !/\.mdx?$/.test(target);
  return isSiteRoute ? undefined : "error";
}

/** An entry counts only in a drawing that is otherwise true to the repository. */
function weighTreeEntry({ line, list, target }: Reference, { company, housed, rooted }: Evidence): Weight {
  // The first line is often the name of the repository, or of a checkout.
  if (company !== "present" || (line - 1 === list && !fileKind(target) && !rooted)) return undefined;
  return housed && /[./]/.test(target) ? "error" : "warning";
}

/** A name alone could be anybody's file, so it is a sure break only in a list of this repository's own. */
function weighName(reference: Reference, { shape, native, company, lookalike }: Evidence): Weight {
  const { form, target, hedged, list } = reference;
  if (shape === "glob" || company === "absent" || (shape === "word" && !/^\.\w+(?:rc|ignore)$/.test(target)))
    return undefined;
  if (company === "present" && list)
    return shape === "folder" || (native && fileKind(target) === "source") ? "error" : "warning";
  if (company === "present" && !hedged && form === "code") return "warning";
  if (shape === "folder") return form === "code" && !hedged && !target.startsWith(".") ? "warning" : undefined;
  if (!native || fileKind(target) !== "source" || GENERIC_NAME.test(target) || form === "shell") return undefined;
  if (PRODUCT_OR_MEMBER.test(target) && !(lookalike && form === "code")) return undefined;
  return lookalike || !hedged ? "warning" : undefined;
}

function weighPath({ form, target, list }: Reference, evidence: Evidence): Weight {
  const { shape, rooted, housed, native, company, lookalike } = evidence;
  const listed = list && company === "present";
  // Without an extension or a final slash it may be a branch, a package, a route or "either/or".
  if (shape === "word") {
    if (!rooted || (form === "prose" && !listed && rooted < 2)) return undefined;
    return rooted > 1 || form === "run" || listed ? "error" : "warning";
  }
  if (shape === "glob") return rooted > 1 ? "error" : rooted ? "warning" : undefined;
  const isSource = native && fileKind(target) === "source";
  const isWritten = fileKind(target) === "source";
  if (rooted)
    return shape === "folder" || isSource || listed || (housed && (native || isWritten)) ? "error" : "warning";
  if (company === "absent" && !housed && !lookalike) return undefined;
  if (form === "prose" && !lookalike && !(housed && shape === "file")) return undefined;
  if (housed && isSource) return "error";
  const isLikely = listed || isWritten || (housed && (native || shape === "folder")) || (lookalike && native);
  return isLikely ? "warning" : undefined;
}

/** Lowers a weight for what surrounds the reference: its sentence, its command and its doc. */
function tempered(weight: Weight, doc: Doc, reference: Reference, evidence: Evidence): Weight {
  const { form, target, stance, hedged, list } = reference;
  const { lookalike, company, foreignDoc, rooted } = evidence;
  const listed = list && company === "present";
  const lowered = weight === "error" ? "warning" : undefined;
  // Most examples are invented, but one that names a real place deep in the repository was once real.
  if (stance === "example") return lookalike || listed || (rooted > 1 && form === "code") ? lowered : undefined;
  if (foreignDoc || isSecondHand(doc)) return lowered;
  // An argument often only shows how to call a program, as in `pytest tests/test_users.py`.
  const isDoubtful = form === "shell" || (!listed && ((hedged && !lookalike) || TOOL_SETTINGS.test(target)));
  return isDoubtful ? weight && "warning" : weight;
}

/** How sure it is that a path which a doc claims, and which does not resolve, is a break. */
export function weigh(view: RepoView, doc: Doc, reference: Reference): Weight {
  const { form, target, base, needle } = reference;
  const evidence = gather(view, doc, reference);
  // `../../issues` and `../other/README.md` lead out of the repository, unless they climb too far for a file in it.
  if (startingFolders(doc.path, reference).every((from) => joined(from, target) === undefined)) {
    return isFollowed(reference) && fileKind(target) && FileIndex.of(view).endingIn(tailOf(reference)).length
      ? "error"
      : undefined;
  }
  if (isFollowed(reference)) return weighLink(reference, evidence);
  if (needle) return "error";
  // A leading slash more often starts a route or a path on the machine.
  const isRootedHere =
    evidence.shape !== "word" && (evidence.rooted || (reference.list && evidence.company === "present"));
  if (target.startsWith("/") && form !== "tree" && !isRootedHere) return undefined;
  if (form === "tree") return tempered(weighTreeEntry(reference, evidence), doc, reference, evidence);
  // After `cd` into a folder that is not here, nothing can be known.
  if (base && !resolve(view, doc.path, { ...reference, base: undefined, target: base })) return undefined;
  const isName = !/.\/./.test(target.replace(/^\.\//, ""));
  if (differentlyCased(view, doc, reference)) {
    if (isName && evidence.shape !== "word" && form !== "prose") return "warning";
    if (!isName && (form !== "prose" || evidence.shape !== "word")) return "error";
  }
  return tempered((isName ? weighName : weighPath)(reference, evidence), doc, reference, evidence);
}

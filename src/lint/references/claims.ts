import type { Doc } from "../../model/document.ts";
import { extensionOf, fileKind, nameOf } from "../../model/references/notation.ts";
import type { Reference } from "../../model/references/reference.ts";
import { instructionKind, isMarkdown } from "../../model/roles.ts";
import { isFollowed } from "./resolve.ts";

/** Holes to fill in: `<name>`, `{name}`, `$NAME`, `[name].md`, `...`, `NNN`, `YYYY`. */
const HOLE =
  /[<>$%…]|\{[^,]*\}|\.\.\.(?!\w+\])|(?<![A-Za-z])(?:N+|X+|Y{2,}\w*)(?![A-Za-z])|xxx|Xxx|\[[^\]]*\](?!\/\+?(?:page|route|layout))/;
/** The names that programmers give to things that stand for any other. */
const STAND_IN =
  /(?:^|[/_.-])(?:(?:foo|bar|baz|xyz|abc)(?![a-z])|(?:my|your|some)(?:[A-Z_-]|app|module|file|thing|project|package|test))|(?:^|\/)(?:Foo|Bar|(?:My|Your|New|Some|Specific)[A-Z]|new[-_])|path\/to|^(?:\.\/)?path$|[-_]name(?:[./]|$)|[a-z]Name(?:Here)?(?:[./]|$)|(?:^|[/_])(?:[Ee]xample|file(?:name)?\d?|name|feature|specific\w*)\.\w+(?:\.\w+)?$/;

/** `.test.ts` and `_test.go` are the ends of names. */
const NAME_ENDING = /^[._+-][^/]*\.\w+$|^\.\w+$/;

/** What tools make or people keep to themselves, whether or not an ignore file says so. */
const UNTRACKED_BY_CUSTOM =
  /(?:^|\/)(?:node_modules|dist|target|out|coverage|tmp|temp|\.git|\.?venv|__pycache__|\.cache)(?:\/|$)|^(?:\.\/)?build(?:\/|$)|(?:^|\/)\.env(?!.*(?:example|sample|template))|\.local(?:\.|$)|(?:secrets?|credentials)\.(?:json|ya?ml|toml)$|\.(?:log|db|sqlite3?|pid)$/;

const BRANCH = /^(?:origin|upstream|feat|feature|fix|bugfix|hotfix|chore|refactor|release)\//;

function isPlaceholder({ target, form }: Reference): boolean {
  if (form === "link") return HOLE.test(target) || /path\/to|^(?:[\w-]*[-_])?(?:url|link|href|path)$/i.test(target);
  const isEnding = form !== "tree" && NAME_ENDING.test(target) && !isRuleFile(target);
  return HOLE.test(target) || STAND_IN.test(target) || isEnding;
}

/** A dotfile with a name of its own, such as `.golangci.yml`. */
function isRuleFile(target: string): boolean {
  return /^\.[\w-]{5,}\.\w+$/.test(target) && fileKind(target) === "data";
}

/** Home folders, hosts, packages, branches and mentions of people. */
function liesOutside({ text, target, form }: Reference): boolean {
  if (text.startsWith("@") && form !== "import" && !isMarkdown(target)) return true;
  if (/^[~@#]|^[\w.-]+\.(?:com|org|io|net|dev|ai|app|in)(?:\/|$)/.test(target)) return true;
  if (BRANCH.test(target) && !fileKind(target) && form !== "tree" && form !== "link") return true;
  if (form === "import") return !fileKind(target) && !target.startsWith(".");
  // `a.md/b.md` is a choice, and `Node.js` a product.
  return (
    target.split("/").slice(0, -1).some(fileKind) ||
    (extensionOf(target) === "js" && /^[A-Z][a-z\d]+\.js$/.test(nameOf(target)))
  );
}

/** A decision records how things stood, or were meant to become. Only its links and evidence must hold today. */
function isHistory(doc: Doc, reference: Reference): boolean {
  const inDecision = ({ kind, line, endLine }: Doc["entries"][number]) =>
    kind === "decision" && line <= reference.line && reference.line <= endLine;
  return !reference.needle && (doc.role === "decisions" || doc.entries.some(inDecision));
}

/** A lesson tells of the past, and a skill is often shared between projects. */
export function isSecondHand({ role, path }: Doc): boolean {
  return role === "lessons" || instructionKind(path) === "skill";
}

const disowned = new WeakMap<Doc, Set<string>>();

/** What a doc says once holds for the whole doc: a file that one step creates is not missing in the next. */
function isDisownedElsewhere(doc: Doc, { target }: Reference): boolean {
  const others = () => doc.references.filter(({ stance }) => stance && stance !== "example");
  const targets = disowned.get(doc) ?? new Set(others().map((other) => other.target.replace(/^\.\/|\/$/g, "")));
  disowned.set(doc, targets);
  return targets.has(target.replace(/^\.\/|\/$/g, ""));
}

/** Whether the doc's own words claim that a task or path is there. */
export function isAsserted(doc: Doc, reference: Reference): boolean {
  if (reference.form === "sample" || isHistory(doc, reference)) return false;
  if (reference.needle) return true;
  return (!reference.stance || reference.stance === "example") && !isDisownedElsewhere(doc, reference);
}

/** Whether a mention claims that a path is in this repository, by its shape and its sentence. */
export function claimsPath(doc: Doc, reference: Reference): boolean {
  if (isPlaceholder(reference) || liesOutside(reference) || UNTRACKED_BY_CUSTOM.test(reference.target)) return false;
  if (/template\.\w+$/i.test(doc.path)) return false;
  return isFollowed(reference) || isAsserted(doc, reference);
}

/** Whether a command claims that its script or target is defined. */
export function claimsTask(doc: Doc, reference: Reference): boolean {
  const { target } = reference;
  return (
    !HOLE.test(target) &&
    !STAND_IN.test(target) &&
    !/^(?:script|target|task|recipe|command|name)$/i.test(target) &&
    isAsserted(doc, reference)
  );
}

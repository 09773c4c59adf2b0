import { pathMatcher } from "../../policy/globs.ts";
import type { Change } from "../../repo/change.ts";
import type { RepoView } from "../../repo/view.ts";
import { expandBraces, hasWildcard } from "../../shell/wildcard.ts";
import { atAnyDepth } from "../../specs/written-lists.ts";
import { changeOf } from "../references/mentions.ts";
import { destinationOf, type Renames, renamesIn, withCommittedRenames } from "../references/renames.ts";
import { renameInSpec } from "../references/spec-fixes.ts";
import type { LintContext, LintFinding, LintRule } from "../rule.ts";
import type { GlobList } from "../scopes.ts";

const ID = "dead-glob";

function matcherOf({ base, matchesAnyDepth }: GlobList, globs: string[]): (path: string) => boolean {
  const matches = pathMatcher(globs.map((glob) => (matchesAnyDepth && !glob.includes("/") ? `**/${glob}` : glob)));
  return (path) => path.startsWith(base) && matches(path.slice(base.length));
}

/** The path that a glob starts with, up to its first wildcard. */
function fixedStart(glob: string): string {
  const segments = glob.replace(/^\.?\/|\/$/g, "").split("/");
  const firstWildcard = segments.findIndex(hasWildcard);
  return segments.slice(0, firstWildcard < 0 ? undefined : firstWildcard).join("/");
}

function finding({ file, line, column, key }: GlobList, severity: "error" | "warning", message: string): LintFinding {
  return { rule: ID, severity, file, line, column, text: key, message };
}

function renamed(view: RepoView, list: GlobList, glob: string, renames: Renames): LintFinding | undefined {
  const from = fixedStart(glob);
  const moved = from && !view.kind(list.base + from) ? destinationOf(view, renames, list.base + from) : undefined;
  if (!moved?.startsWith(list.base) || matcherOf(list, list.globs)(moved)) return undefined;
  const to = moved.slice(list.base.length);
  const suggestion = glob.replace(from, () => to);
  if (list.globs.includes(suggestion)) return undefined;
  const fixes = renameInSpec(list.file, view.read(list.file) ?? "", from, to, list.key);
  const message = `${glob} matches nothing, because ${from} is now ${to}. Write ${suggestion}.`;
  return { ...finding(list, "error", message), suggestion, ...(fixes.length ? { fix: fixes } : {}) };
}

/** The globs whose last files this change takes away. */
function emptiedBy(change: Change, list: GlobList): LintFinding[] {
  const { files, after } = change;
  const gone = files.filter(({ status }) => status === "deleted" || status === "renamed");
  const isStillCovered = matcherOf(list, list.globs);
  return list.globs.flatMap(expandBraces).flatMap((glob) => {
    const matches = matcherOf(list, [glob]);
    const lost = gone.filter(({ oldPath }) => matches(oldPath));
    const escaped = lost.find(({ status, isGuess, path }) => status === "renamed" && !isGuess && !isStillCovered(path));
    if (!lost.length || after.files.some(matches)) return [];
    const followed = escaped && renamed(after, list, glob, renamesIn(change));
    if (followed) return [followed];
    const cause = escaped ? `${escaped.oldPath} is now ${escaped.path}` : "its last files are gone";
    const matters = escaped || (list.expectsFiles && !after.files.some(isStillCovered));
    return matters
      ? [finding(list, "warning", `${glob} now matches nothing: ${cause}. Correct the glob, or remove it.`)]
      : [];
  });
}

/** What the author of a glob that matches nothing may have meant, in another tool's spelling. */
const respellings = (glob: string): string[] => [
  // In a .gitignore, a name without a slash matches in every folder.
  glob.includes("/") ? glob : `**/${glob}`,
  atAnyDepth(glob),
  glob.replace(/^\w+\((.*)\)$/, "$1"),
  glob.replace(/(?<=\/)\.\.\.$/, "**"),
  glob.replace(/^\^|\$$|\\(?=\.)/g, "").replace(/\.[*+]/g, "**/*"),
  glob.replaceAll("%", "*"),
  `{${glob.split(/\s*[\s;|]\s*/).join(",")}}`,
];

/** The globs that match nothing today, where that cannot be what their author meant. */
function unmatched(view: RepoView, list: GlobList): LintFinding[] {
  const hasFiles = (glob: string) => view.files.some(matcherOf(list, [glob]));
  const idle = list.globs.filter((glob) => !/^(?:~|\/\/)/.test(glob) && !hasFiles(glob));
  const ignored = view.ignored(
    idle
      .map(fixedStart)
      .filter(Boolean)
      .flatMap((start) => [start, `${start}/`])
      .map((path) => list.base + path),
  );
  const dead = idle.filter((glob) => !["", "/"].some((end) => ignored.has(list.base + fixedStart(glob) + end)));
  const missing = dead.map(fixedStart).filter((start) => start && !view.kind(list.base + start));
  const renames = withCommittedRenames(view, new Map(), { paths: missing.map((start) => list.base + start) });
  const explained = dead.flatMap((glob) => {
    const followed = renamed(view, list, glob, renames);
    // An import rule's `deny` also names packages, which are no paths.
    const suggestion =
      !followed &&
      /[*%^(\s;|]|\.\.\./.test(glob) &&
      respellings(glob).find((other) => other !== glob && !list.globs.includes(other) && hasFiles(other));
    if (!suggestion) return followed ?? [];
    return {
      ...finding(
        list,
        "warning",
        `${glob} matches nothing. Globs start at ${list.base || "the root"}: did you mean ${suggestion}?`,
      ),
      suggestion,
    };
  });
  if (explained.length || !list.expectsFiles || dead.length < list.globs.length) return explained;
  return [
    finding(list, "warning", `No file matches ${dead.join(" or ")}, so this applies to nothing. Correct the glob.`),
  ];
}

async function globLists({ model, docs, ruleSet }: LintContext): Promise<GlobList[]> {
  const hasSpecs = docs.some(({ spec }) => spec);
  if (!hasSpecs && !model.hotPath.some(({ frontmatter }) => frontmatter)) return [];
  const { globsOfRuleFile, globsOfSpec } = await import("../scopes.ts");
  const own = hasSpecs ? (await ruleSet()).rules.filter(({ pack }) => !pack) : [];
  return [...own.flatMap(globsOfSpec), ...model.hotPath.flatMap(globsOfRuleFile)];
}

export const deadGlob: LintRule = {
  id: ID,
  onChange: "own",
  async run(context) {
    const { view } = context.model;
    const isRelevant =
      context.change?.files.some(
        ({ status, path }) => status === "deleted" || status === "renamed" || /\.md[cx]?$/.test(path),
      ) ?? true;
    const lists = isRelevant ? await globLists(context) : [];
    const change = lists.length ? changeOf(context) : undefined;
    // A change answers for a glob that was dead before only if it wrote that glob.
    const isNew = ({ file, globs }: GlobList) => {
      const changed = context.change?.files.find(({ path }) => path === file);
      return changed && globs.some((glob) => !context.change?.before?.read(changed.oldPath)?.includes(glob));
    };
    return lists.flatMap((list) => {
      const emptied = change ? emptiedBy({ ...change, after: view }, list) : [];
      return emptied.length || (context.change && !isNew(list)) ? emptied : unmatched(view, list);
    });
  },
};

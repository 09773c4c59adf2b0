import { posix } from "node:path";
import type { ChangedFile } from "../repo/change.ts";
import { LARGE_BYTES, type RepoView } from "../repo/view.ts";
import { lineSurplus } from "../specs/changed.ts";
import type { JudgedChange, Rule, Violation } from "../specs/kind.ts";
import { kindNamed } from "../specs/kinds.ts";
import { languageOf } from "../specs/syntax/languages/languages.ts";
import { scopeMatcher } from "../specs/syntax/scope.ts";
import { isUnchecked } from "../specs/syntax/unchecked.ts";
import { addTo, unique } from "../util/collections.ts";
import { listOf, type OneOrMany } from "../util/lists.ts";
import { asOneStep, reportProgress } from "../util/progress.ts";
import type { Commit, History } from "./history.ts";
import { SAMPLES, sampleOf, violationsIn } from "./judging.ts";
import type { Sample } from "./proof.ts";
import { searchesSources, targetsOf, wordsOf } from "./targets.ts";

/** A commit on which a rule fires, and the first place at which it does. */
export interface Stop {
  commit: Commit;
  sample?: Sample;
}

export const MAX_STOPPED_SHARE = 1 / 10;
const ENOUGH_STOPS = 20;
/** This many violations make a rule doubtful. */
export const MANY_PLACES = 15;
const SHORT_REPLAY = 20;

/** Words of which every match of a source rule holds one. Nothing if some item can match without any. */
function telltaleOf(rule: Rule): RegExp | undefined {
  const { pattern } = rule.options as { pattern?: OneOrMany<string | { pattern?: unknown; regex?: string }> };
  const structured = listOf(pattern).flatMap((item) => {
    if (typeof item === "string") return [];
    return [
      typeof item.pattern === "string"
        ? wordsOf({ form: "pattern", text: item.pattern })
        : (/^\^(\w+)\$$/.exec(item.regex ?? "")?.slice(1) ?? []),
    ];
  });
  // A path can hide behind `..`, and a regex may need none of its words.
  const written = targetsOf(rule).code.map((target) =>
    target.form === "regex" || (target.form === "module" && /[/*]/.test(target.text)) ? [] : wordsOf(target),
  );
  // What a rule requires may come and go on any line.
  const items = "require" in (rule.options as object) ? [] : [...structured, ...written];
  return items.length && items.every(({ length }) => length)
    ? new RegExp(`\\b(?:${unique(items.flat()).join("|")})\\b`)
    : undefined;
}

/** Parsing is most of a replay's cost, so a file counts only if a line with one of the rule's words changed. */
function concernOf(
  rule: Rule,
  today: RepoView,
): (file: ChangedFile, linesOf: (file: ChangedFile) => string[]) => boolean {
  const [inScope, telltale] = [scopeMatcher(rule.options as object), telltaleOf(rule)];
  const extensions = new Set(
    kindNamed(rule.kind)
      ?.reach?.(rule, today)
      .read.map((path) => posix.extname(path)),
  );
  return (file, changedLines) =>
    [file.path, file.oldPath].some((path) => extensions.has(posix.extname(path)) && inScope(path)) &&
    (!telltale || file.status === "renamed" || changedLines(file).some((line) => telltale.test(line)));
}

/** The lines that one version of a file has more often than the other. */
function changedLinesIn({ before, after }: JudgedChange): (file: ChangedFile) => string[] {
  const known = new Map<ChangedFile, string[]>();
  return (file) => {
    if (known.has(file)) return known.get(file) as string[];
    const lines = lineSurplus(before?.read(file.oldPath), after.read(file.path)).map(([line]) => line);
    known.set(file, lines);
    return lines;
  };
}

/** A regex reads any file, and each large recording or lockfile would cost a process. */
function isLargeData({ path, oldPath }: ChangedFile, { before, after }: JudgedChange): boolean {
  return !languageOf(path) && Math.max(after.size(path) ?? 0, before?.size(oldPath) ?? 0) > LARGE_BYTES;
}

/** A source rule that this many commits break is doubtful whatever the rest say, and each of them costs a parse. */
export function isSettled(rule: Rule, stops: Stop[], { commits }: History): boolean {
  return searchesSources(rule) && stops.length > Math.max(ENOUGH_STOPS, commits.length * MAX_STOPPED_SHARE);
}

/** How many commits a rule is tried on. One that today's code breaks widely is doubtful already, and parses most files. */
export function replayLength(rule: Rule, today: Violation[] | undefined, { commits }: History): number {
  const isWidelyBroken =
    searchesSources(rule) && (today ?? []).filter((one) => !isUnchecked(one)).length >= MANY_PLACES;
  return Math.min(commits.length, isWidelyBroken ? SHORT_REPLAY : Infinity);
}

/** For each rule, the commits that `check` would have objected to. */
export async function replay(
  rules: readonly Rule[],
  history: History,
  today: Map<Rule, Violation[]>,
): Promise<Map<Rule, Stop[]>> {
  const concerns = rules.filter(searchesSources).map((rule) => ({
    rule,
    concerns: concernOf(rule, history.today),
    length: replayLength(rule, today.get(rule), history),
  }));
  const others = rules.filter((rule) => !searchesSources(rule));
  const stops = new Map<Rule, Stop[]>();
  for (const [done, commit] of history.commits.entries()) {
    reportProgress("commits", done, history.commits.length);
    // The syntax trees of earlier commits are freed only when the event loop turns.
    await new Promise(setImmediate);
    const change = history.changeOf(commit);
    const changedLines = changedLinesIn(change);
    const concerned = concerns
      .filter(({ rule, length }) => done < length && !isSettled(rule, stops.get(rule) ?? [], history))
      .map(({ rule, concerns }) => ({
        rule,
        files: change.files.filter((file) => concerns(file, changedLines) && !isLargeData(file, change)),
      }))
      .filter(({ files }) => files.length);
    const sources = { ...change, files: unique(concerned.flatMap(({ files }) => files)) };
    const found = await asOneStep(async () => [
      ...(await violationsIn(others, change)),
      ...(await violationsIn(
        concerned.map(({ rule }) => rule),
        sources,
      )),
    ]);
    for (const [rule, violations] of found) {
      const first = violations.find((violation) => !isUnchecked(violation));
      if (!first) continue;
      const isShown = (stops.get(rule)?.length ?? 0) < SAMPLES;
      addTo(stops, rule, { commit, sample: isShown ? sampleOf(first, change.after) : undefined });
    }
  }
  return stops;
}

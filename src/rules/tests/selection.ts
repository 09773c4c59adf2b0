import { posix } from "node:path";
import { positionAt } from "../../model/finding.ts";
import { pathMatcher } from "../../policy/globs.ts";
import type { Change } from "../../repo/change.ts";
import { revisionsOf } from "../changed.ts";
import type { Violation } from "../kind.ts";
import { hasTestName } from "./files.ts";
import { holdsRuns, runsIn } from "./runs.ts";
import { holdsSettings, settingsIn } from "./settings.ts";

/** Which tests a command, or a runner's config, lets run. */
export interface Selection {
  /** The script, target or config that it belongs to; empty in a CI file. */
  owner: string;
  /** The files that its runner runs. Absent for a call of another script, which is judged where it is defined. */
  extensions?: RegExp;
  /** Paths and patterns. With none in `only`, every test file runs. */
  only: string[];
  without: string[];
  /** What picks tests by name or mark, or lets a failure pass. */
  filters: string[];
  text: string;
}

const WHOLE_SUITE = /^(\.|\.\/\.\.\.|(\.\/)?(src|tests?)\/?)$|\*\*/;
const NEVER_TESTS = /node_modules|^\W*(dist|build|coverage|target|out|venv|git|tox|cache)\W*$/;

/** Runners take paths, globs, regular expressions and parts of names. This reads a pattern as whichever matches. */
function picks(pattern: string, file: string): boolean {
  const path = pattern.replace(/<rootDir>|^\.\/|\.\.\.$/g, "").replace(/^\.$/, "");
  const glob = path
    .replace(/[?*]\(([^)]*)\)/g, "{,$1}")
    .replace(/[+@]?\(([^)]*)\)/g, "{$1}")
    .replaceAll("|", ",");
  const parts = path.replace(/[\\^$]/g, "").split(/\.[*+]/);
  return pathMatcher([`**/${glob}`])(file) || parts.every((part) => `/${file}`.includes(part));
}

const runs = ({ only, without }: Selection, file: string): boolean =>
  (!only.length || only.some((pattern) => picks(pattern, file))) && !without.some((pattern) => picks(pattern, file));

/** How the candidates, taken together, run less than `old` did; nothing if they run as much. */
function shortfall(old: Selection, candidates: Selection[], testFiles: () => string[]): string | undefined {
  const addedFilter = ({ filters }: Selection) => filters.find((filter) => !old.filters.includes(filter));
  const unfiltered = candidates.filter((now) => !addedFilter(now));
  if (!unfiltered.length) return `narrows the test run with \`${addedFilter(candidates[0] as Selection)}\``;
  const isNarrower = ({ only, without }: Selection) =>
    without.some((pattern) => !old.without.includes(pattern) && !NEVER_TESTS.test(pattern)) ||
    (only.length > 0 && (!old.only.length || old.only.some((pattern) => !only.includes(pattern))));
  const narrower = unfiltered.filter(isNarrower);
  if (narrower.length < unfiltered.length) return undefined;
  const files = testFiles().filter((file) => old.extensions?.test(file) && runs(old, file));
  const dropped = files.find((file) => !narrower.some((now) => runs(now, file)));
  if (dropped) return `no longer runs ${dropped}`;
  // With no test file to try them on, the patterns have to speak for themselves.
  const isWhole = ({ only, without }: Selection) =>
    only.every((path) => WHOLE_SUITE.test(path)) && without.length <= old.without.length;
  return testFiles().length || narrower.some(isWhole) ? undefined : "runs fewer test files";
}

function successorsOf(old: Selection, sameFile: Selection[], everywhere: Selection[]): Selection[] {
  const fits = ({ extensions }: Selection) => !extensions || !old.extensions || extensions === old.extensions;
  const sameOwner = sameFile.filter((now) => now.owner === old.owner && fits(now));
  return sameOwner.length ? sameOwner : everywhere.filter(fits);
}

/** Test commands and runner settings that now run fewer tests. `inScope` says which files to read. */
export function narrowedSelection(change: Change, inScope: (path: string) => boolean): Violation[] {
  const changed = change.files.filter(
    ({ oldPath }) => inScope(oldPath) && (holdsRuns(oldPath) || holdsSettings(oldPath)),
  );
  const sides = revisionsOf(change, changed).map(({ path, oldPath, before = "", after = "" }) => ({
    path,
    after,
    old: runsIn(oldPath, before),
    now: runsIn(path, after),
    settings: [settingsIn(oldPath, before), settingsIn(path, after)] as const,
  }));
  const everywhere = sides.flatMap(({ now }) => now);
  const oldFilters = sides.flatMap(({ settings }) => settings[0]?.filters ?? []);
  const oldExclusions = sides.flatMap(({ settings }) => settings[0]?.without ?? []);
  return sides.flatMap(({ path, after, old, now, settings: [was, is] }) => {
    // The one place where the repository is listed, and only once a selection has really changed.
    const folder = /(^|\/)\.\w+\//.test(path) ? "." : posix.dirname(path);
    const testFiles = () =>
      change.after.files.filter((file) => hasTestName(file) && (folder === "." || file.startsWith(`${folder}/`)));
    const report = (text: string, message: string): Violation => ({
      file: path,
      ...positionAt(after, Math.max(0, after.indexOf(text))),
      text,
      message,
    });
    const found = old.flatMap((run) => {
      const successors = successorsOf(run, now, everywhere);
      if (!successors.length) return run.filters.length ? [] : report("", `\`${run.text}\` is no longer run.`);
      const fault = shortfall(run, successors, testFiles);
      const culprit = successors.find(({ text }) => !old.some((other) => other.text === text)) ?? successors[0];
      return fault ? report(culprit?.text ?? "", `This ${fault}.`) : [];
    });
    // Settings may have moved here from another file.
    const fault = was && is && shortfall({ ...was, filters: oldFilters, without: oldExclusions }, [is], testFiles);
    const added = is && [...is.filters, ...is.without, ...is.only].find((value) => !was?.text.includes(value));
    if (fault) found.push(report(added ?? "", `This config ${fault}.`));
    return [...new Map(found.map((violation) => [violation.message, violation])).values()];
  });
}

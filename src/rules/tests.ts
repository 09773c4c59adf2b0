import { listOf, matcherOf, type OneOrMany } from "./changed.ts";
import type { Rule } from "./kind.ts";
import { isPartOfSuite } from "./tests/files.ts";

export interface TestsOptions {
  /** The test files, in place of each language's convention. */
  files?: OneOrMany;
  /** Recorded outputs, besides those that convention names. */
  golden?: OneOrMany;
  except?: OneOrMany;
}

/** Whether a file belongs to the test suite, by convention or by the project's `tests` rules. */
export function suiteMatcher(rules: Rule[]): (path: string) => boolean {
  const own = rules.filter(({ kind }) => kind === "tests") as Rule<TestsOptions>[];
  const named = matcherOf(own.flatMap(({ options }) => [...listOf(options.files), ...listOf(options.golden)]));
  return (path) => isPartOfSuite(path) || named(path);
}

import type { LintRule } from "../rule.ts";

/** A lint rule for faults that the model meets while it reads. */
const reported = (id: string, summary: string): LintRule => ({
  id,
  summary,
  run: ({ docs }) => docs.flatMap(({ problems }) => problems.filter(({ rule }) => rule === id)),
});

export const unreadableDoc = reported("unreadable-doc", "A doc that cannot be read, or is past a limit");
export const invalidFrontmatter = reported("invalid-frontmatter", "Frontmatter that does not parse");
export const generatedBlock = reported("generated-block", "Markers of the generated block that do not pair up");

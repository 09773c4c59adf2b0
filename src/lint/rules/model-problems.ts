import type { LintRule } from "../rule.ts";

/** A lint rule for faults that the model meets while it reads. */
const reported = (id: string): LintRule => ({
  id,
  run: ({ docs }) => docs.flatMap(({ problems }) => problems.filter(({ rule }) => rule === id)),
});

export const unreadableDoc = reported("unreadable-doc");
export const invalidFrontmatter = reported("invalid-frontmatter");
export const generatedBlock = reported("generated-block");

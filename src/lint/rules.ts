import type { LintRule } from "./rule.ts";

export const lintRules: LintRule[] = [];

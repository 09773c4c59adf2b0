import type { LintRule } from "../rule.ts";

export const invalidSpec: LintRule = {
  id: "invalid-spec",
  summary: "A spec that does not fit its kind's schema, and so enforces nothing",
  async run({ ruleSet }) {
    return (await ruleSet()).problems.filter(({ rule }) => rule === this.id);
  },
};

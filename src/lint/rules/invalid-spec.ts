import type { LintRule } from "../rule.ts";

export const invalidSpec: LintRule = {
  id: "invalid-spec",
  async run({ ruleSet }) {
    return (await ruleSet()).problems.filter(({ rule }) => rule === this.id);
  },
};

import type { LintRule } from "../rule.ts";

export const unenforcedProhibition: LintRule = {
  id: "unenforced-prohibition",
  summary: "A prohibition that compiles to a rule, but is still only prose",
  onChange: "advice",
  async run({ model, ruleSet }) {
    if (!model.docs.some(({ prohibitions }) => prohibitions.length)) return [];
    const { prohibitionStatus } = await import("../../graduate/status.ts");
    const message = "Nothing enforces this, though a rule could. Run `harness-spec graduate --all`.";
    return prohibitionStatus(model, (await ruleSet()).rules)
      .filter(({ state }) => state === "enforceable")
      .map(({ file, line, column, text }) => ({
        rule: this.id,
        severity: "warning",
        file,
        line,
        column,
        text,
        message,
      }));
  },
};

import type { LintRule } from "../rule.ts";

export const unenforcedProhibition: LintRule = {
  id: "unenforced-prohibition",
  onChange: "advice",
  async run({ model, ruleSet, repeats }) {
    if (!model.docs.some(({ prohibitions }) => prohibitions.length)) return [];
    const { prohibitionStatus } = await import("../../graduate/status.ts");
    // These have a warning of their own.
    const repeated = (await repeats()).flatMap(({ entries }) => entries);
    const message = "Nothing enforces this, though a rule could. Run `harness-spec graduate --all`.";
    return prohibitionStatus(model, (await ruleSet()).rules)
      .filter(({ state }) => state === "enforceable")
      .filter(
        ({ file, line }) =>
          !repeated.some((entry) => entry.file === file && entry.line <= line && line <= entry.endLine),
      )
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

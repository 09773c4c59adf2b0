import { compilePolicy } from "../rules/compile.ts";
import { listOf, tryCommands } from "../rules/guarded.ts";
import type { Rule } from "../rules/kind.ts";
import type { Draft } from "./draft.ts";

const GUARDED = ["command", "path"];
const WHAT_IS_FORBIDDEN = ["names", "pattern", "regex", "deny", "when", "also", "run"];

const itemsOf = (options: unknown, key: string): string[] =>
  listOf((options as Record<string, unknown>)[key]).map((item) => JSON.stringify(item));

function covers(rule: Rule, { kind, options, examples }: Draft): boolean {
  if (GUARDED.includes(kind) && GUARDED.includes(rule.kind)) {
    const blocked = examples.filter(({ expect }) => expect === "blocked");
    const lines = compilePolicy([rule]);
    const cases = blocked.flatMap((example) => tryCommands(lines, { ...example, meta: "", line: 0, column: 0 }));
    return cases.every((found) => found.blocked);
  }
  const has = (key: string) => itemsOf(options, key).every((item) => itemsOf(rule.options, key).includes(item));
  const reaches = !itemsOf(rule.options, "files").length || (itemsOf(options, "files").length > 0 && has("files"));
  return rule.kind === kind && reaches && WHAT_IS_FORBIDDEN.every(has);
}

/** The rule that already forbids all that a draft would. It parses no source code, so `lint` can afford it. */
export function coveringRule(draft: Draft, rules: readonly Rule[]): Rule | undefined {
  return rules.find((rule) => covers(rule, draft));
}

import type { PolicyRule } from "./rules.ts";

export const POLICY_FILE = ".harness/policy.jsonl";
export const GUARD_FILE = ".harness/guard.cjs";

/** Stands for no rules, so that a file that was emptied by accident is not taken for that. */
const NO_RULES = "[]";

const LISTS = ["deny", "except", "approved", "write", "read", "files", "commands"];
const KINDS = ["command", "path", "remind", "delegated", "reserved"];

/** One sorted line for each rule, so that branches merge. */
export function serializePolicy(rules: readonly PolicyRule[]): string {
  const lines = rules.map(({ id, kind, ...rest }) => JSON.stringify({ id, kind, ...rest }));
  return `${lines.sort().join("\n") || NO_RULES}\n`;
}

function ruleOn(line: string): PolicyRule | undefined {
  try {
    const rule = JSON.parse(line);
    const isWhole =
      typeof rule.id === "string" &&
      KINDS.includes(rule.kind) &&
      ["deny", "ask", "warn"].includes(rule.level) &&
      (rule.kind !== "command" || rule.deny) &&
      LISTS.every((key) => rule[key] === undefined || Array.isArray(rule[key]));
    return isWhole ? rule : undefined;
  } catch {
    return undefined;
  }
}

/** Throws if any line is damaged: half a policy would silently allow what the other half forbids. */
export function parsePolicy(text: string): PolicyRule[] {
  if (!text.trim()) throw new Error(`${POLICY_FILE} is empty`);
  return text.split("\n").flatMap((written, index) => {
    const line = written.trim();
    if (!line || line === NO_RULES) return [];
    const rule = ruleOn(line);
    if (rule) return [rule];
    const fault = /^[<=>|]{7}/.test(line) ? "has a merge conflict" : "is damaged";
    throw new Error(`${POLICY_FILE} ${fault} at line ${index + 1}`);
  });
}

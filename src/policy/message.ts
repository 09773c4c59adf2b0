import { LONGEST_CREDENTIAL, mask } from "../util/mask.ts";
import type { Level, PolicyHit, RuleHead } from "./rules.ts";
import type { Verdict } from "./verdict.ts";

const MAX_SHOWN = 3;
const OPENING: Record<Level, string> = { deny: "Blocked", ask: "Needs the person's approval", warn: "Warning" };

/** One line of bounded length, without credentials. */
export function excerpt(text: string, length = 200): string {
  const line = mask(text.slice(0, 4 * length + LONGEST_CREDENTIAL))
    .slice(0, 4 * length)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

function hitMessage({ rule, source, fault }: PolicyHit): string {
  const lines = [
    `${OPENING[rule.level]}: ${rule.title}`,
    fault && excerpt(fault, 400),
    rule.advice,
    `Matched: ${excerpt(source)}`,
    `Rule: ${rule.id} (${rule.pack ? `from the pack ${rule.pack}, ` : ""}${rule.spec})`,
    rule.owner && `Owner: ${excerpt(rule.owner)}`,
    rule.from?.[0] && `Source: ${rule.from[0]}`,
  ];
  return lines.filter(Boolean).join("\n");
}

/** What the agent reads: the rule, what to do instead, the part that matched, and where the rule is written. */
export function verdictMessage({ hits }: Pick<Verdict, "hits">): string {
  return hits.slice(0, MAX_SHOWN).map(hitMessage).join("\n\n");
}

/** A line for each lesson, with where it is written. */
export function reminderMessage(rules: readonly RuleHead[]): string {
  const line = ({ title, advice, from, spec }: RuleHead): string =>
    `Reminder: ${excerpt([advice.startsWith(title) ? "" : title.replace(/[.:]$/, ""), advice].filter(Boolean).join(". "), 500)} (${from?.[0] ?? spec})`;
  return rules.map(line).join("\n");
}

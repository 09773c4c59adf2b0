import { addedFile } from "../repo/change.ts";
import type { RepoView } from "../repo/view.ts";
import type { Judged, JudgedChange, Rule, Violation } from "../specs/kind.ts";
import { kinds } from "../specs/kinds.ts";
import { groupBy } from "../util/collections.ts";
import { mask } from "../util/mask.ts";
import { oneLine } from "../util/wording.ts";
import type { History } from "./history.ts";
import type { Sample } from "./proof.ts";

export const SAMPLES = 3;
const MAX_SAMPLE = 160;

export async function violationsIn(rules: readonly Rule[], change: JudgedChange): Promise<Map<Rule, Violation[]>> {
  const found: Judged[][] = [];
  for (const kind of kinds) {
    const own = rules.filter((rule) => rule.kind === kind.name);
    if (own.length && kind.judge) found.push(await kind.judge(own, change));
  }
  const byRule = groupBy(found.flat(), ({ rule }) => [rule]);
  return new Map([...byRule].map(([rule, all]) => [rule, all.map(({ violation }) => violation)]));
}

/** What `check --all` would report. */
export const violationsToday = (
  rules: readonly Rule[],
  { today: view, found }: History,
): Promise<Map<Rule, Violation[]>> =>
  violationsIn(rules, {
    after: view,
    files: view.files.map(addedFile),
    everything: true,
    survey: true,
    messages: [],
    found,
  });

/** A text as one short line. A long one is cut around a column. */
export function excerpt(text: string, column = 1): string {
  const start = column > MAX_SAMPLE / 2 && text.length > MAX_SAMPLE ? column - MAX_SAMPLE / 4 : 0;
  const rest = oneLine(mask(text).slice(start));
  return `${start ? "…" : ""}${rest.slice(0, MAX_SAMPLE)}${rest.length > MAX_SAMPLE ? "…" : ""}`;
}

/** The line that breaks a rule. A credential's line, and a fault of a whole file or change, are given in words. */
export function sampleOf({ file, line, column, text, message, secrets }: Violation, view: RepoView): Sample {
  const source = text && !secrets ? view.read(file)?.split("\n", line)[line - 1] : undefined;
  return { file, line, text: source?.includes(text) ? excerpt(source, column) : excerpt(message) };
}

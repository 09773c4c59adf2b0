import { HarnessError } from "../../repo/errors.ts";
import type { LedgerLine } from "./ledger.ts";
import { mergeSettings } from "./merge.ts";

/** The text as each side of a merge has it. */
function sidesOf(text: string): [string, string] {
  const sides: [string, string] = ["", ""];
  let part = ">";
  for (const line of text.split(/^/m)) {
    const marker = /^([<|=>])\1{6}(?!\S)/.exec(line)?.[1];
    if (marker) part = marker;
    else {
      if (part === ">" || part === "<") sides[0] += line;
      if (part === ">" || part === "=") sides[1] += line;
    }
  }
  return sides;
}

/** Settles a merge conflict that lies wholly in generated entries, as when two branches each add a rule. */
export function withoutConflict(file: string, text: string, ledger: LedgerLine[]): string {
  if (!/^<{7} /m.test(text)) return text;
  const sides = sidesOf(text);
  const [ours, theirs] = sides.map((side) => mergeSettings(file, side, [], ledger).text);
  if (ours === theirs) return sides[0];
  throw new HarnessError(`${file} has a merge conflict in your own settings. Resolve it and build again.`);
}

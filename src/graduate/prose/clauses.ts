import { ANY_VERB } from "./action.ts";
import { spellOutIdioms } from "./idioms.ts";
import { maskBareTerms, type Terms } from "./terms.ts";
import { oneOf, pattern } from "./words.ts";

const FORBIDS = String.raw`(?=[^,]*\b(?:never|not|don't|no|forbidden|prohibited|banned|off-limits)\b)`;
const BREAK = pattern`^${oneOf`
  [;:] |[.!] | ?[—–] ?| --? |,? so (?!that)|,? (?:which means|therefore|hence|meaning) |,? but (?!not |only )${FORBIDS}|, and (?!not |never §)${FORBIDS}
  [ ]and (?=never ${ANY_VERB} |do not |don't |no )|, (?=no |(?:please )?(?:do not|don't) |never ${ANY_VERB} )`}`;

/** A sentence as the grammar reads it: terms masked, with plain quotes and no decoration. */
export function prepare(sentence: string, terms: Terms): string {
  const plain = terms
    .mask(sentence)
    .replaceAll("’", "'")
    .replace(/[“”]/g, '"')
    .replace(/^\W*?[❌🚫⛔✗✘]\uFE0F? *(?! |never|do not|don't|no |avoid)(?=\S)/iu, "never ")
    .replace(/[\p{Extended_Pictographic}✓✗✘]|\uFE0F|^\[[ x]\] /gu, "")
    .replace(/ \((?:or|and|nor) (§\d+(?:(?:, | or | ?\/ ?)§\d+)*)\)/g, " or $1")
    .replace(/(?<=§\d+) (?:→|->|=>) /g, "; ")
    .replace(/(?<=\b(?:run|use|execute|call|edit) )"([^"§]{2,60})"/gi, (_, quoted: string) => terms.add(quoted))
    .replace(/!{2,}/g, "!")
    .replace(/\bdont\b/gi, "don't")
    .replace(/\s+/g, " ")
    .trim();
  return maskBareTerms(spellOutIdioms(plain, terms), terms).replace(/[.!]+$/, "");
}

/** Splits at semicolons, colons and dashes outside brackets and quotes. */
export function clausesOf(masked: string): string[] {
  const clauses: string[] = [];
  let start = 0;
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < masked.length; at++) {
    const character = masked[at] as string;
    if (character === '"') quoted = !quoted;
    else if (character === "(") depth++;
    else if (character === ")") depth = Math.max(0, depth - 1);
    const mark = !depth && !quoted && !/\w/.test(character) && BREAK.exec(masked.slice(at, at + 100));
    if (!mark) continue;
    clauses.push(masked.slice(start, at));
    start = at + mark[0].length;
    at = start - 1;
  }
  return [...clauses, masked.slice(start)].map((clause) => clause.trim().replace(/:$/, "")).filter(Boolean);
}

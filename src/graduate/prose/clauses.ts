import { ANY_VERB } from "./action.ts";
import { spellOutIdioms } from "./idioms.ts";
import { maskBareTerms, type Terms } from "./terms.ts";
import { oneOf, pattern } from "./words.ts";

const FORBIDS = String.raw`(?=[^,]*\b(?:never|not|don't|no|forbidden|prohibited|banned|off-limits)\b)`;
const BREAK = pattern`^${oneOf`
  [;:] |[.!] | ?[—–] ?| --? |,? so (?!that)|,? (?:which means|therefore|hence|meaning) |,? but (?!not |only )${FORBIDS}|, and (?!not |never §)${FORBIDS}
  [ ]and (?=never ${ANY_VERB} |do not |don't |no |leave § *\d+ (?:alone|untouched))|, (?=no |(?:please )?(?:do not|don't) |never ${ANY_VERB} )`}`;

const CALLOUT = /^\[!\w+\] *|^(?:Warning|WARNING|Caution|CAUTION|Important|IMPORTANT|CRITICAL|Note|NOTE)!? (?=[A-Z§])/;
const BAD_LABEL = /^(?:[❌🚫⛔✗✘]\uFE0F? *)?(?:bad|wrong|incorrect): (?=§\d+(?:$|[. ]))/iu;
const GOOD_LABEL = /(?<=§\d+\)?),? (?:(?:[✅✔✓]\uFE0F? *)?(?:good|right|correct|do|instead):|[✅✔✓]\uFE0F?) (?=§)/iu;

/** A sentence as the grammar reads it: terms masked, with plain quotes and no decoration. */
export function prepare(sentence: string, terms: Terms): string {
  const plain = terms
    .mask(sentence)
    .replaceAll("’", "'")
    .replace(CALLOUT, "")
    .replace(BAD_LABEL, "never run ")
    .replace(GOOD_LABEL, "; use ")
    .replace(/[“”]/g, '"')
    .replace(/^\W*?[❌🚫⛔✗✘]\uFE0F? *(?! |never|do not|don't|no |avoid)(?=\S)/iu, "never ")
    .replace(/[\p{Extended_Pictographic}✓✗✘]|\uFE0F|^\[[ x]\] /gu, "")
    .replace(/ \((?:or|and|nor) (§\d+(?:(?:, | or | ?\/ ?)§\d+)*)\)/g, " or $1")
    .replace(/ \((or \w+)\)(?= §| the | any)/g, " $1")
    .replace(/ ?[—–] ?(§\d+(?:(?:,? or |,? and |, )§\d+)*) ?[—–] ?/g, " ($1) ")
    .replace(/\b(?:never|not) (?:need|have) to ([^,;]+), (?:so|and) (?:don't|do not|you must not)[.!]?$/i, "never $1")
    .replace(/\b(?:with|having) (?:the|an?) (§\d+) (?:extension|suffix)/i, "named $1")
    .replace(/^(§\d+)(?::| [—–-]) never[.!]?$/i, "never touch $1")
    .replace(/(?<=§\d+) (?:→|->|=>) /g, "; ")
    .replace(/(?<=\b(?:run|use|execute|call|edit) )"([^"§]{2,60})"/gi, (_, quoted: string) => terms.add(quoted))
    .replace(/,? (?:and|but) nowhere else\b/i, " only")
    .replace(/,? in favou?r of (?=.{0,20}§)/i, "; instead use ")
    .replace(/!{2,}/g, "!")
    .replace(/\bdont\b/gi, "don't")
    .replace(/\b(it)'s (?=not |never |banned|forbidden|off)/gi, "$1 is ")
    .replace(/(?<=\b(?:you|we|they))'(re|ve)\b/gi, (_, short) => (short === "re" ? " are" : " have"))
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

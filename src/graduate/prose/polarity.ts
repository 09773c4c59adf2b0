import { oneOf, pattern, TERM, TERM_LIST } from "./words.ts";

/** A clause recast as "LEAD never PHRASE". */
export interface Negation {
  /** The subject, or whatever else stands before the negation. */
  lead: string;
  /** What is forbidden: verbs, objects and modifiers. */
  phrase: string;
  /** What the clause itself recommends. */
  instead?: string;
  /** A preference, which blocks only when a reason backs it. */
  soft?: boolean;
}

const NOT = oneOf`
  (?:must|should|shall|may|will|can) (?:never|not)|mustn't|shouldn't|(?:is|are) (?:not|never) (?:allowed|permitted) to
  (?:is|are) (?:forbidden|prohibited|banned) (?:to|from)|(?:is|are) (?:not|never) to|it is forbidden to`;
const NEVER = oneOf`
  ${NOT}|never|do not|don't|avoid|refrain from|stop(?= \w+ing )|(?:under no circumstances|at no point)(?: (?:should|may|must) (?:you|agents?))?`;
const BANNED = oneOf`
  forbidden|prohibited|banned|disallowed|not (?:allowed|permitted)|never (?:allowed|permitted|acceptable|ok)|off[- ]limits`;
const IS = "(?:is|are|remains?|stays?)(?: (?:strictly|now|also|both|all|absolutely|completely))*";
const CHOOSE = oneOf`use|run|call|prefer|import|edit|install|go through|stick (?:to|with)|reach for`;
const RATHER = oneOf`,? instead of|,? rather than|,? in place of|,? (?:and |but )?not|,? (?:and |but )?never`;

const ACTIVE: Record<string, string> = {
  run: "run",
  executed: "run",
  invoked: "run",
  used: "use",
  called: "call",
  added: "use",
  passed: "use",
  imported: "import",
  edited: "edit",
  "hand-edited": "hand-edit",
  modified: "edit",
  changed: "edit",
  touched: "edit",
  updated: "edit",
  written: "edit",
  overwritten: "edit",
  altered: "edit",
  read: "read",
  opened: "read",
  printed: "read",
  accessed: "access",
  deleted: "delete",
  removed: "delete",
  committed: "commit",
};
const PARTICIPLE = `(?:${Object.keys(ACTIVE).join("|")})(?: to\\b)?`;
const activeVoice = (participles: string): string =>
  participles
    .toLowerCase()
    .replace(/ to\b/g, "")
    .replace(/[\w-]+/g, (word) => ACTIVE[word] ?? word);

/** The verb that a contrast carries over: "run X, not Y" forbids running Y. */
const carried = (verb = ""): string => (/^(?:run|call|import|edit)$/i.test(verb) ? verb : "use");

type Form = [shape: RegExp, recast: (parts: string[]) => Negation];

/** The ways to forbid something. The first that fits a clause is its reading. */
const FORMS: Form[] = [
  [
    pattern`^(.+?) ${NOT}(?: ever)? be (manually |directly )?(${PARTICIPLE}(?:(?:,? or |, )${PARTICIPLE})*)(.*)`,
    ([subject, , verbs = "", tail]) => ({ lead: "", phrase: `${activeVoice(verbs)} ${subject}${tail}` }),
  ],
  [pattern`^(.+?) ${NOT} appear(.*)`, ([subject, tail]) => ({ lead: "", phrase: `use ${subject}${tail}` })],
  [
    pattern`^(.+?) ${IS} ${BANNED}(?! to | from \w+ing)(.*)`,
    ([subject, tail]) => ({ lead: "", phrase: `${subject}${tail}` }),
  ],
  [
    pattern`^(?:treat (.+?) as|(.+?) ${IS}) (?:read[- ]only|immutable|frozen)(.*)`,
    ([treated, subject, tail]) => ({ lead: "", phrase: `edit ${treated || subject}${tail}` }),
  ],
  [
    pattern`^(?:please )?(?:leave (.+?) (?:alone|untouched|as (?:it is|they are|is))|(?:hands off|stay out of) (.+))(.*)`,
    ([left, avoided, tail]) => ({ lead: "", phrase: `edit ${left || avoided}${tail}` }),
  ],
  [pattern`^(?:stay away from|steer clear of) (.+)`, ([phrase = ""]) => ({ lead: "", phrase })],
  [pattern`^keep (.+?) out of (.+)`, ([object, place]) => ({ lead: "", phrase: `use ${object} in ${place}` })],
  [pattern`^keep (.+?) free of (.+)`, ([place, object]) => ({ lead: "", phrase: `use ${object} in ${place}` })],
  [
    pattern`^(?:always )?(?:ask|check with|get (?:approval|permission))(?: me| the user| a maintainer| first| for \w+)* before (?:you )?(.+)`,
    ([phrase]) => ({ lead: "", phrase: `${phrase} without asking` }),
  ],
  [
    pattern`^(.+?) (?:requires?|needs?) (?:\w+(?:'s)? ){0,3}approval$`,
    ([phrase]) => ({ lead: "", phrase: `${phrase} without asking` }),
  ],
  [
    pattern`^only (.+?) (?:may|can|should|(?:is|are) allowed to) (.+)`,
    ([place, phrase]) => ({ lead: "", phrase: `${phrase} outside ${place}` }),
  ],
  [
    pattern`^(${TERM}) is the only (?:\w+ ){1,2}(?:that (?:may|can)|allowed to) (.+)`,
    ([place, phrase]) => ({ lead: "", phrase: `${phrase} outside ${place}` }),
  ],
  [
    pattern`^(${TERM_LIST}) (?:(?:may|can|must|should) (?:only be|be)|${IS}(?: only)?) (used|called|imported|read|allowed|permitted)(?<=only.*|(?= only).*)(?: only)? (?:in|inside|from|within|under|by) (.+)`,
    ([object, verb = "", place]) => ({ lead: "", phrase: `${ACTIVE[verb] ?? "use"} ${object} outside ${place}` }),
  ],
  [
    pattern`^(?:only (use|call|import|read) (${TERM_LIST})|(use|call|import|read) (${TERM_LIST}) only) (?:in|inside|from|within|under) (.+)`,
    ([a, x, b, y, place]) => ({ lead: "", phrase: `${a || b} ${x || y} outside ${place}` }),
  ],
  [
    pattern`^(.*?)\b(?:nothing|no (?:code|file|module|one)|nobody)( (?:in|under|outside(?: of)?) ${TERM_LIST})? (?:may|should|can|must|is allowed to) (.+)`,
    ([lead = "", place, phrase]) => ({ lead, phrase: `${phrase}${place}` }),
  ],
  [
    pattern`^instead of (.+?), (?:always )?(${CHOOSE}) (.+)`,
    ([object, verb, instead]) => ({ lead: "", phrase: `${carried(verb)} ${object}`, instead }),
  ],
  [
    pattern`^(.*?)\bprefer (.+?) (?:over|to|instead of|rather than) (.+)`,
    ([lead = "", instead, object]) => ({ lead, phrase: `use ${object}`, instead, soft: true }),
  ],
  [
    pattern`^(?!.*\b${NEVER}\b.*\b${CHOOSE}\b)(.*?)\b(?:always(?: (?:use|run))?|(${CHOOSE})) (.+?)(?:${RATHER} (.+)| \((?:not|never|instead of) ([^)]+)\)(.*))`,
    ([lead = "", verb, instead, object, bracketed, tail]) => ({
      lead,
      phrase: `${carried(verb)} ${object || `${bracketed}${tail}`}`,
      instead,
    }),
  ],
  [pattern`^(.*?)\b${NEVER}\b,? (.+)`, ([lead = "", phrase = ""]) => ({ lead, phrase })],
  [pattern`^(.*?)\bno (?:more )?(.+?)(?: allowed| permitted)?$`, ([lead = "", phrase = ""]) => ({ lead, phrase })],
];

/** Step 1: whether a clause forbids anything, and which of its words say what. */
export function negationIn(clause: string): Negation | undefined {
  for (const [shape, recast] of FORMS) {
    const match = shape.exec(clause);
    if (match) return recast(match.slice(1).map((part) => part ?? ""));
  }
  return undefined;
}

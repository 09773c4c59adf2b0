import { NOT, ONLY_PEOPLE, passivePhrase } from "./passives.ts";
import { oneOf, pattern, TERM, TERM_LIST } from "./words.ts";

/** A clause recast as "LEAD never PHRASE". */
export interface Negation {
  /** The subject, or whatever else stands before the negation. */
  lead?: string;
  /** What is forbidden: verbs, objects and modifiers. */
  phrase: string;
  /** What the clause itself recommends. */
  instead?: string;
  /** A preference, which blocks only when a reason backs it. */
  soft?: boolean;
  /** "Use X instead" forbids only a thing that has just been blamed for some harm. */
  blames?: boolean;
  /** "Do A instead of B" is about one task, unless B is bad for any. */
  onlyVices?: boolean;
}

const NEVER = oneOf`
  ${NOT}|(?<=there is |there's )(?:never (?:a|any)|no) (?:good |valid )?(?:reason|excuse) to|never|do not|resist(?= \w+ing)|don't|avoid|refrain from|(?<=you )have no (?:reason|business)(?: to)?|(?<=there is |there's )no point(?: in)?|(?<=\bwe(?: have)? )(?:ban(?:ned)?|forbid|prohibit|disallow)|resist the (?:urge|temptation) to|(?:stop|quit)(?= \w+ing )|(?<=\bwe )no longer
  it(?: is|'s) (?:forbidden|prohibited|not (?:allowed|permitted)|never (?:ok|okay|acceptable)) to
  (?:cannot|can't)(?= import| depend)|(?<=(?:you|agents?) )(?:cannot|can't)|(?<=(?:project|repo|codebase) )(?:does not|doesn't)(?= use)
  (?:under no circumstances|at no point|on no account)(?: (?:should|may|must) (?:you|(?:an |the )?agents?))?`;
const CHOOSE = oneOf`
  uses?|run|call|prefer|import|edit|throw|raise|go through|stick (?:to|with)|reach for|\w+(?: \w+){0,2} (?:with|via|through|using)(?= §| the §)`;
const RATHER = oneOf`,? instead of|,? rather than|,? in place of|,? (?:and |but )?not|,? (?:and |but )?never`;
const MAY = oneOf`may|can|should|must|(?:is|are) allowed to`;
const WHERE = oneOf`in|inside|from|within|under`;

/** The verb that a contrast carries over: "run X, not Y" forbids running Y. */
const carried = (verb = "", object = ""): string =>
  `${/^(?:run|launch|call|import|edit)$/i.test(verb) ? verb : "use"} ${object.replace(/^(?:with|via|through|by) /, "")}`.replace(
    /^\w+ (?=\w+ing )/,
    "",
  );

/** "Compare floats with X" recommends X for floats. */
const purposeOf = (verb = ""): string =>
  / (\w+(?: \w+)?) (?:with|via|through|using)$/.exec(verb)?.[1]?.replace(/^/, " for ") ?? "";

type Form = [shape: RegExp, recast: (parts: string[]) => Negation];

/** The ways to forbid something in the active voice. The first that fits a clause is its reading. */
const FORMS: Form[] = [
  [ONLY_PEOPLE, ([verb, object, left]) => ({ phrase: `${verb || "run"} ${object || left} by hand` })],
  [
    pattern`^(?:please )?(?:(?:leave|treat|keep|consider) (.+?) (?:alone|untouched|unchanged|intact|(?:exactly )?as (?:it is|they are|is)|(?:as )?(?:read[- ]only|immutable|frozen)(?: \w+$)?)|(?:(?:keep (?:your )?)?hands off|(?:stay|keep) out(?: of)?)( .+|$))(.*)`,
    ([left, avoided, tail]) => ({ phrase: `edit ${left || avoided?.trim()}${tail}` }),
  ],
  [pattern`^(?:stay away from|steer clear of) (.+)`, ([object]) => ({ phrase: `touch ${object}` })],
  [
    pattern`^(?:keep (.+?)|(.+?) (?:(?:must|should) (?:stay|be kept)|stays?)) (?:out of|away from) (.+)`,
    ([kept, object, place]) => ({ phrase: `use ${kept || object} in ${place}` }),
  ],
  [
    pattern`^(?:keep (.+?)|(.+?) (?:must|should) (?:stay|remain|be)) free (?:of|from) (.+)`,
    ([kept, place, object]) => ({ phrase: `use ${object} in ${kept || place}` }),
  ],
  [
    pattern`^(?:always |you must )?(?:ask|check with|confirm with|get \w* ?(?:approval|permission))(?: \w+){0,3} before (?:you )?(.+)|^(.+?) (?:requires?|needs?) (?:[\w']+ ){0,3}(?:approval|permission|sign-off)(?: first| (?:from|by) .+)?$`,
    ([deed, subject]) => ({ phrase: `${deed || subject} without asking` }),
  ],
  [
    pattern`^(?:only (.+?) ${MAY}|(${TERM}) is the only (?:\w+ ){1,2}(?:that ${MAY}|allowed to)) (.+)`,
    ([place, subject, deed]) => ({ phrase: `${deed} outside ${place || subject}` }),
  ],
  [
    pattern`^the only (?:\w+ ){1,2}(?:that ${MAY}|allowed to) (.+) is (${TERM_LIST})$`,
    ([deed, place]) => ({ phrase: `${deed} outside ${place}` }),
  ],
  [
    pattern`^(?=.*\bonly\b)(?:only )?(use|call|import|read|access) (${TERM_LIST})(?: only)? ${WHERE} (.+?)(?: only)?$`,
    ([verb, object, place]) => ({ phrase: `${verb} ${object} outside ${place}` }),
  ],
  [
    pattern`^(.*?)\b(?:nothing|nobody|no (other )?(?:code|file|module|package|one))( else)?( (?:in|under|outside(?: of)?) ${TERM_LIST})? (?:${MAY} (.+)|(import|call|use|run|edit)s( .+))`,
    ([lead, other, otherwise, place, deed, verb, object]) => ({
      lead,
      phrase: `${deed?.replace(/^be (?=\w+ing)/, "") || `${verb}${object}`}${place}${other || otherwise ? " elsewhere" : ""}`,
    }),
  ],
  [
    pattern`^(?:always |only )?(?:(?:update|change|edit|modify|regenerate|bump) )?(${TERM_LIST}) .*, (?:and )?(?:never|not) (?:by hand|manually|directly)$`,
    ([object]) => ({ phrase: `edit ${object}` }),
  ],
  [
    pattern`^\w+ (?:must|should|are|is)(?: always)?(?: be)? \w+ (?:with|via|through) (${TERM})${RATHER} (.+)`,
    ([instead, object]) => ({ phrase: carried("launch", object), instead }),
  ],
  [
    pattern`^(?:make (?:\w+ )?(?:changes|edits)|(?:\w+ )?(?:changes?|edits?) (?:(?:must|should) be made|go|belong)) (?:in|to) (${TERM})${RATHER} (?:in |to )?(.+)`,
    ([instead, object]) => ({ phrase: `edit ${object}`, instead }),
  ],
  [pattern`^(?:instead of|rather than) (.+?), (.+)`, ([object, instead]) => ({ phrase: carried("", object), instead })],
  [
    pattern`^(${TERM_LIST}) (?:is|are) deprecated(?: here)?,? (?:in favou?r of|use) (.+)|^replace (?:any |all )?(${TERM_LIST}) with (${TERM})$`,
    ([old, instead, replaced, by]) => ({ phrase: `use ${old || replaced}`, instead: instead || by }),
  ],
  [
    pattern`^(.*?)\b(?:prefer|favou?r) (.+?) (?:over|to|instead of|rather than) (.+)`,
    ([lead, instead, object]) => ({ lead, phrase: carried("", object), instead, soft: !/always/i.test(lead ?? "") }),
  ],
  [
    pattern`^(?!.*\b(?:never|not|don't|avoid)\b.*\b(?:use|run|call|with)\b.*${RATHER} )(.*?)\b(?:always |only )?(${CHOOSE}|always) (.+?)(?:${RATHER} (.+)| \((?:not|never|instead of) ([^)]+)\)(.*))`,
    ([lead, verb, instead, object, bracketed, tail]) => ({
      lead,
      phrase: carried(verb, object || `${bracketed}${tail}`),
      instead: instead + purposeOf(verb),
    }),
  ],
  [
    pattern`^(?!.*\b(?:never|not|don't|if|when|can|may)\b)(\w+ .+?),? (?:instead of|rather than) ((?:hand-)?editing |using |running |)(${TERM}.*)`,
    ([instead, verb, object]) => ({
      phrase: `${verb || "use "}${object}`,
      instead,
      onlyVices: !verb?.includes("edit"),
    }),
  ],
  [
    pattern`^(?:for \w+,? )?(?:it's |it is )?(${TERM})(?: only)?(?:,? (?:never|not) ((?:[\w-]+ ){0,2}${TERM}.*)| \((?:never|not) (${TERM}[^()]*)\)$)`,
    ([instead, object, bracketed]) => ({ phrase: carried("launch", object || bracketed), instead }),
  ],
  [pattern`^(?:never again|(?:please |just )?(?:don't|do not))$`, () => ({ phrase: "run it" })],
  [pattern`^(?:forbidden|banned|prohibited|not allowed|off[- ]limits)$`, () => ({ phrase: "touch it" })],
  [pattern`^(?:neither|none of (?:them|these)) (?:is|are) (?:allowed|permitted)$`, () => ({ phrase: "use them" })],
  [pattern`^read[- ]only$`, () => ({ phrase: "edit it" })],
  [
    pattern`^(?:always )?(?:use|run|call|import) (${TERM_LIST}) instead$`,
    ([instead]) => ({ phrase: "use it", instead, blames: true }),
  ],
  [pattern`^(.*?)\b${NEVER}\b,? (?:be (?=\w+ing))?(.+)`, ([lead, phrase = ""]) => ({ lead, phrase })],
  [
    pattern`^(.*?)\b(?:(?:have|take|contain) )?no (?:more )?(.+?)(?: allowed| permitted)?$`,
    ([lead, phrase = ""]) => ({ lead, phrase }),
  ],
];

const OPENING_PLACE = /^((?:in|inside|within|outside|under(?! no ))\b[^,]*), (?!or |and )(.+)/i;

/** Step 1: whether a clause forbids anything, and which of its words say what. */
export function negationIn(clause: string): Negation | undefined {
  const [, lead = "", main = clause] = OPENING_PLACE.exec(clause) ?? [];
  const phrase = /^it(?: is|'s) .* to /i.test(clause) ? undefined : passivePhrase(main);
  if (phrase) return { lead, phrase };
  for (const [shape, recast] of FORMS) {
    const match = shape.exec(clause);
    if (match) return recast(match.slice(1).map((part) => part ?? ""));
  }
  return undefined;
}

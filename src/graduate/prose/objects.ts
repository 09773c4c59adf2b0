import { oneOf, pattern, SEPARATOR, TERM, TERM_LIST } from "./words.ts";

/** Words before a term that do not narrow it. */
const DETERMINER = oneOf`
  a|an|the|any|all|our|either|both|new|raw|bare|plain|naked|native|direct|manual|stray|leftover|global|built-?in|standard|stdlib
  deprecated|legacy|old|unsafe|destructive|auto-?generated|generated|vendored|compiled|third-party|blanket|inline|more|further
  (?:python|node|go|rust|java|typescript|php|react|ruby|kotlin|swift|c)(?:'s)?`;
/** Words that only say what sort of thing a term is. */
const SORT = oneOf`
  anything|everything|files?|code|contents?|sources?|output|artifacts?|director(?:y|ies)|dirs?|folders?|tree|lock ?files?|commands?
  scripts?|targets?|tasks?|cli|tool|flags?|options?|functions?|methods?|calls?|macros?|statements?|keyword|operator|types?|casts?
  assertions?|annotations?|decorators?|attributes?|props?|tags?|elements?|components?|comments?|directives?|blocks?|clauses?|hooks?
  class|api|helpers?|library|libraries|packages?|modules?|crates?|gems?|imports?|dependency|declarations?|usage|debugging|queries`;
const INSIDE = oneOf`in|inside(?: of)?|under(?:neath)?|within|below|beneath|of|from|matching|named|like|such as|ending (?:in|with)|into|to`;

const ONE_OBJECT = String.raw`(?:(?:${DETERMINER}|${SORT}|${INSIDE}),? )*${TERM}(?:'?s)?(?: ${SORT}\b){0,2}`;
const ASIDE = String.raw` \([^()]*\)`;
const DIRECT = pattern`^(${ONE_OBJECT}(?:(?:${ASIDE})?${SEPARATOR}${ONE_OBJECT})*)(.*)`;

const FOR_EXAMPLE = oneOf`e\.g\.,?|i\.e\.,?|such as|like|including|via|no`;
const BRACKETED = pattern`^([^§()]*?)( (?:in|under) ${TERM})? \((?:${FOR_EXAMPLE} )?(${TERM_LIST})(?:,? etc\.?|, …)?\)(.*)`;
const BY_MEANS = pattern`^([^§()]*?),? ${oneOf`with|via|using|through|by (?:running|calling|adding|passing|using)|such as|like`} (${ONE_OBJECT}(?:${SEPARATOR}${ONE_OBJECT})*)(.*)`;
const NAMED_LAST = pattern`^((?:the )(?:[\w-]+ ){1,3}?)(?:in|under|at) (${TERM_LIST})(.*)`;
const PRONOUN = pattern`^${oneOf`it|them|(?:this|that|these|those|the)(?: ${DETERMINER})? (?:files?|folders?|director(?:y|ies)|commands?|output)|these|those|this|that|either|(?:anything|files|code) (?:in )?(?:there|here|it)`}\b(.*)`;

export interface Objects {
  /** The words that hold the terms; empty when a pronoun, or nothing, stands for them. */
  named: string;
  /** The plain words that the terms explain: "the dev server (`npm run dev`)". */
  gloss?: { words: string; form: "brackets" | "means" | "place" };
  tail: string;
}

/** Step 3: what the verbs apply to. */
export function objectsIn(rest: string): Objects {
  const direct = DIRECT.exec(rest);
  if (direct) return { named: direct[1] as string, tail: direct[2] as string };
  const bracketed = BRACKETED.exec(rest);
  if (bracketed) {
    const [, words = "", place = "", named = "", tail] = bracketed;
    return { named, gloss: { words, form: "brackets" }, tail: place + tail };
  }
  const means = BY_MEANS.exec(` ${rest}`);
  const [, words = "", named, tail = ""] = means ?? NAMED_LAST.exec(rest) ?? [];
  if (named) return { named, gloss: { words: words.trim(), form: means ? "means" : "place" }, tail };
  return { named: "", tail: PRONOUN.exec(rest)?.[1] ?? ` ${rest}` };
}

const LISTS = new RegExp(`${TERM}(?:(?: ${SORT})?${SEPARATOR}(?:the )?${TERM})*`, "gi");
const SUBJECT = pattern`^(?:[\w-]+ ){0,4}?(${TERM_LIST})(?: ${SORT})?(?:${ASIDE})?(?:$| (?:is|are|was|were|gets?|holds?|contains?|has|have|comes?|runs?|stays?|must)\b)`;

/** The terms that a clause is about, if it opens with them. */
export const subjectOf = (clause: string): string | undefined =>
  /^(?:use|run|edit|see|call|always)\b/i.test(clause) ? undefined : SUBJECT.exec(clause)?.[1];

/** What "it" or "there" points to: the nearest clause's subject, or else its only terms that fit. */
export function antecedent(earlier: string[], fits: (list: string) => boolean): string | undefined {
  for (const clause of earlier.toReversed()) {
    const lists = (clause.match(LISTS) ?? []).filter(fits);
    const subject = subjectOf(clause);
    if (subject && fits(subject)) return subject;
    if (lists.length)
      return lists.length === 1 && !/^(?:use|run|edit|see|call|always)\b/i.test(clause) ? lists[0] : undefined;
  }
  return undefined;
}

import { oneOf, pattern, SEPARATOR, TERM, TERM_LIST } from "./words.ts";

/** Words before a term that do not narrow it. */
const DETERMINER = oneOf`
  a|an|the|any|all(?! of)|our|your|system(?:-wide)?|globally installed|default|classic|vanilla|regular|untyped|debug|either|both|new|raw|bare|plain|naked|native|direct|manual|stray|leftover|global|built-?in|standard|stdlib
  deprecated|legacy|old|unsafe|destructive|auto-?generated|generated|vendored|compiled|third-party|blanket|inline|more|further
  (?:python|node|go|rust|java|typescript|php|react|ruby|kotlin|swift|c)(?:'s)?`;
/** Words that only say what sort of thing a term is. */
const SORT = oneOf`
  anything|everything|files?|code|contents?|sources?|output|artifacts?|director(?:y|ies)|dirs?|folders?|tree|lock ?files?|commands?
  scripts?|targets?|tasks?|cli|tool|flags?|options?|functions?|methods?|calls?|macros?|statements?|keyword|operator|types?|casts?
  assertions?|annotations?|decorators?|attributes?|props?|tags?|elements?|components?|comments?|directives?|blocks?|clauses?|hooks?
  class|api|helpers?|library|libraries|packages?|modules?|crates?|gems?|imports?|dependency|declarations?|usage|debugging|queries|binary|executable|program|utility|subcommands?|builtins?|globals?|objects?|constructors?|syntax|sdk|client|framework|namespace|pragmas?|suppressions?|operators?|loops?|subfolders?|root|barrel|instructions?|settings?|arguments?|parameters?|variables?|fields?|propert(?:y|ies)|traits?|interfaces?|extensions?|plugins?|triggers?|recipes?|aliases|alias|switch|endpoints?|constructs?|patterns?|expressions?|literals?|markers?|modifiers?|shorthand|idiom|wrappers?|instances?|submodules?|paths?|subtree|hierarchy|values?`;
const INSIDE = oneOf`in|inside(?: of)?|under(?:neath)?|within|below|beneath|of|from|matching|named|like|such as|ending (?:in|with)|that (?:ends? (?:in|with)|lives? (?:in|under)|match(?:es)?)|called|into|to|directly`;

/** After "the", words describe a thing that is already singled out: "the old client `a.ts`". */
const DESCRIPTION = String.raw`the (?:(?!${oneOf`whole|entire|full|same|first|last|in|of|for|to|from|with|on|at|under|inside|by|via|using|that|when|and|or`}\b)[\w'-]+,? ){1,4}`;
const ONE_OBJECT = String.raw`(?:${DESCRIPTION}|(?:(?:${DETERMINER}|${SORT}|${INSIDE}),? )*)${TERM}(?:'?s)?(?: ${SORT}\b){0,2}`;
const ASIDE = String.raw` \([^()]*\)`;
const DIRECT = pattern`^(${ONE_OBJECT}(?:(?:${ASIDE})?(?!, (?:in|under|inside) )${SEPARATOR}${ONE_OBJECT})*)(.*)`;

const FOR_EXAMPLE = oneOf`e\.g\.,?|i\.e\.,?|such as|like|including|via|with|no|that is,?|meaning|run`;
const BRACKETED = pattern`^([^§()]*?)( (?:in|under|outside) (?:${TERM}|[\w#+]+(?: code| files)?)| (?:by hand|manually|directly|yourself|locally))? \((?:${FOR_EXAMPLE} )?(${TERM_LIST})(?:,? (?:etc\.?|…|\.\.\.|and \w+(?: \w+)?))?\)(.*)`;
const BY_MEANS = pattern`^([^§()]*?),? ${oneOf`with|via|using|through|by (?:running|calling|adding|passing|using)|such as|like|(?:especially|in particular|particularly)(?: not)?`} (${ONE_OBJECT}(?:${SEPARATOR}${ONE_OBJECT})*)(.*)`;
const EXAMPLES = pattern`^[^§]* (?:such as|like) `;
const NAMED_LAST = pattern`^((?:[\w-]+ ){1,4}?)(?:in|under|inside|at) (${TERM_LIST})(.*)`;
const PRONOUN = pattern`^${oneOf`it|them|(?:this|that|these|those|the)(?: ${DETERMINER})? (?:files?|folders?|director(?:y|ies)|commands?|output|scripts?|flag|function|method|package|library|module|latter|two)|(?:either|any|both) of (?:them|these)|these|those|this|that|either|(?:anything|files|code) (?:in |under |inside )?(?:there|it|them|(?:that|this) (?:folder|directory))|(?:its|their) contents`}\b(.*)`;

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
  const afterPronoun = PRONOUN.exec(rest)?.[1];
  if (
    afterPronoun !== undefined &&
    !/^ (?!in|here|there|or|dir|by|man|you|any|under|ag|ever|un|with|out)\w/.test(afterPronoun)
  )
    return { named: "", tail: afterPronoun };
  const bracketed = BRACKETED.exec(rest);
  if (bracketed) {
    const [, words = "", place = "", named = "", tail] = bracketed;
    return { named, gloss: { words, form: "brackets" }, tail: place + tail };
  }
  const means = BY_MEANS.exec(` ${rest}`);
  const [, words = "", named, tail = ""] = means ?? NAMED_LAST.exec(rest) ?? [];
  if (named)
    return {
      named,
      gloss: { words: words.trim(), form: !means ? "place" : EXAMPLES.test(rest) ? "brackets" : "means" },
      tail,
    };
  return { named: "", tail: afterPronoun ?? ` ${rest}` };
}

const LISTS = new RegExp(`${TERM}(?:(?: ${SORT})?${SEPARATOR}(?:the )?${TERM})*`, "gi");
const SUBJECT = pattern`^(?:the ${TERM} \w+ (?=\())?(?:[\w-]+ ){0,5}?\(?(${TERM_LIST})\)?(?: ${SORT})?(?:${ASIDE})?(?:$| (?:is|are|was|were|gets?|holds?|contains?|has|have|comes?|runs?|stays?|must|will|\w+ed|\w+s)\b)`;

export const ADVISES = /^(?:(?:we |only )?use|run|edit|see|call|always|prefer|go through|\w+ with)\b/i;

/** The terms that a clause is about, if it opens with them. */
export const subjectOf = (clause: string): string | undefined =>
  ADVISES.test(clause) ? undefined : SUBJECT.exec(clause)?.[1];

/** What "it" or "there" points to: the nearest clause's subject, or else its only terms that fit. */
export function antecedent(earlier: string[], fits: (list: string) => boolean): string | undefined {
  for (const clause of earlier.toReversed()) {
    const lists = (clause.match(LISTS) ?? []).filter(fits);
    const subject = subjectOf(clause);
    if (subject && fits(subject) && (lists.length === 1 || /§\d+\)?(?: \w+)? (?:is|are|was|were|gets?)\b/.test(clause)))
      return subject;
    if (lists.length) return lists.length === 1 && !ADVISES.test(clause) ? lists[0] : undefined;
  }
  return undefined;
}

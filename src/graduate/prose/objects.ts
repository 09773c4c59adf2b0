import { objectList } from "./noun-phrases.ts";
import { oneOf, pattern, SEPARATOR, TERM, TERM_LIST } from "./words.ts";

const FOR_EXAMPLE = oneOf`e\.g\.,?|i\.e\.,?|such as|like|including|via|with|no|that is,?|meaning|run`;
const BRACKETED = pattern`^([^§()]*?)( (?:in|under|outside) (?:${TERM}|[\w#+]+(?: code| files)?)| (?:by hand|manually|directly|yourself|locally))? \((?:${FOR_EXAMPLE} )?(${TERM_LIST})(?:,? (?:etc\.?|…|\.\.\.|and \w+(?: \w+)?))?\)(.*)`;
const BY_MEANS = pattern`^([^§()]*?),? ${oneOf`with|via|using|through|by (?:running|calling|adding|passing|using)|(such as|like)`} (.*)`;
const NAMED_LAST = pattern`^((?:[\w-]+ ){1,4}?)(?:in|under|inside|at) (${TERM_LIST})(.*)`;
const PRONOUN = pattern`^${oneOf`it|them|(?:this|that|these|those|the)(?: generated| old| deprecated)? (?:files?|folders?|director(?:y|ies)|commands?|output|scripts?|flag|function|method|package|library|module|latter|two)|(?:either|any|both) of (?:them|these)|these|those|this|that|either|(?:anything|files|code) (?:in |under |inside )?(?:there|it|them|(?:that|this) (?:folder|directory))|(?:its|their) contents`}\b(.*)`;

/** After "that" or "these", any other word is a noun of its own. */
const AFTER_PRONOUN = pattern`^(?:$|[^ ]| \W| ${oneOf`
  in|into|inside|under|outside|here|there|or|by|directly|manually|yourself|anywhere|any ?more|again|ever|unless|until|with|without`}\b)`;

export interface Objects {
  /** The words that hold the terms; empty when a pronoun, or nothing, stands for them. */
  named: string;
  /** The plain words that the terms explain: "the dev server (`npm run dev`)". */
  gloss?: { words: string; form: "brackets" | "means" | "place" };
  tail: string;
}

/** Step 3: what the verbs apply to. */
export function objectsIn(rest: string): Objects {
  const direct = objectList(rest);
  if (direct) return { named: direct, tail: rest.slice(direct.length) };
  const afterPronoun = PRONOUN.exec(rest)?.[1];
  if (afterPronoun !== undefined && AFTER_PRONOUN.test(afterPronoun)) return { named: "", tail: afterPronoun };
  if (!rest.includes("§")) return { named: "", tail: afterPronoun ?? ` ${rest}` };
  const bracketed = BRACKETED.exec(rest);
  if (bracketed) {
    const [, words = "", place = "", named = "", tail] = bracketed;
    return { named, gloss: { words, form: "brackets" }, tail: place + tail };
  }
  const [, deed = "", byExample, after = ""] = BY_MEANS.exec(` ${rest}`) ?? [];
  const means = objectList(after);
  if (means)
    return {
      named: means,
      gloss: { words: deed.trim(), form: byExample ? "brackets" : "means" },
      tail: after.slice(means.length),
    };
  const [, words = "", named, tail = ""] = NAMED_LAST.exec(rest) ?? [];
  return named
    ? { named, gloss: { words: words.trim(), form: "place" }, tail }
    : { named: "", tail: afterPronoun ?? ` ${rest}` };
}

const LISTS = new RegExp(`${TERM}(?:(?: files?| folders?| directory)?${SEPARATOR}(?:the )?${TERM})*`, "gi");
const SUBJECT = pattern`^(?:the ${TERM} \w+ (?=\())?(?:[\w-]+ ){0,5}?\(?(${TERM_LIST})\)?(?: (?!and|or|in|to)\w+)?(?: \([^()]*\))?(?:$| (?:is|are|were|must|will|have|come|hold|contain|get|run|stay|\w+ed|\w+s)\b)`;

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

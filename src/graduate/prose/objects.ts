import { objectList } from "./noun-phrases.ts";
import { oneOf, pattern, SEPARATOR, TERM, TERM_LIST } from "./words.ts";

const FOR_EXAMPLE = oneOf`e\.g\.,?|i\.e\.,?|such as|like|including|via|with|no|that is,?|meaning|run`;
const BRACKETED = pattern`^([^§()]*?)( (?:in|under|outside) (?:${TERM}|[\w#+]+(?: code| files)?)| (?:by hand|manually|directly|yourself|locally))? \((?:${FOR_EXAMPLE} )?(${TERM_LIST})(?:,? (?:etc\.?|…|\.\.\.|and \w+(?: \w+)?))?\)(.*)`;
/** "Tags (`a`) or releases (`b`)" is one list. */
const NEXT_BRACKETS = /(?<=§\d+)\),? (?:or|and|nor) (?:(?!(?:in|on|if|when|for|to|with) )[\w-]+ ){1,3}\((?=§)/g;
const BY_MEANS = pattern`^([^§()]*?),? ${oneOf`with|via|using|through|by (?:running|calling|adding|passing|using)|(such as|like)`} (.*)`;
const NAMED_LAST = pattern`^((?:[\w-]+ ){1,4}?)(?:in|under|inside|at) (${TERM_LIST})(.*)`;
/** Brackets that lengthen a list: "`.env` files (`.env.local`)", "`a` (including `b`)". Starts at the list's last letter. */
const FURTHER = pattern`^(?:s|.(?= \((?:including|also|same for) ))( \((?:(?:including|also|same for|e\.g\.,?) )?${TERM_LIST}(?:,? etc\.?)?\))`;
const PRONOUN = pattern`^${oneOf`it|them|(?:this|that|these|those|the|either|both)(?: generated| old| deprecated)? (?:files?|folders?|director(?:y|ies)|commands?|output|scripts?|flag|function|method|package|library|module|latter|two)|(?:either|any|both) of (?:them|these)|these|those|this|that|either|(?:anything|files|code) (?:in |under |inside )?(?:there|it|them|(?:that|this) (?:folder|directory))|(?:its|their) contents|(?:what's |what is )?there(?! is| are)|(?:in|inside) (?:there|it|them)`}\b(.*)`;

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
  const named = direct && direct + (FURTHER.exec(rest.slice(direct.length - 1))?.[1] ?? "");
  if (named) return { named, tail: rest.slice(named.length) };
  const afterPronoun = PRONOUN.exec(rest)?.[1];
  if (afterPronoun !== undefined && AFTER_PRONOUN.test(afterPronoun)) return { named: "", tail: afterPronoun };
  if (!rest.includes("§")) return { named: "", tail: afterPronoun ?? ` ${rest}` };
  const bracketed = BRACKETED.exec(rest.replace(NEXT_BRACKETS, ", "));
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
  const [, words = "", place, tail = ""] = NAMED_LAST.exec(rest) ?? [];
  return place
    ? { named: place, gloss: { words: words.trim(), form: "place" }, tail }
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

// What the instruction files and lessons say of the things on which a rule fires.
import { givesAdvice, negates, sideOfLabel, sideOfMention } from "../markdown/grammar/sides.ts";
import { unique } from "../util/collections.ts";
import { END_OF_BAN, type Sentence, type Sentences } from "./sentences.ts";

/** A sentence that names something on which a rule fires. */
export interface Mention extends Sentence {
  term: string;
  says: "forbids" | "requires" | "names";
  /** For a ban: the words that confine it, such as "for S3 clients". */
  limit?: string;
  /** The term is given as one example of what the sentence is about. */
  isExample: boolean;
}

/** These turn a ban into a duty: "never finish without X". */
const REQUIRED = /\b(?:without|until|should have|forg[eo]t to)(?: \w+){0,2} $|\bbefore running $/i;
const NEEDS_CONSENT =
  /\bask (?:first|before|for|the)\b|\b(?:needs?|requires?|without|get) (?:\w+ ){0,2}(?:approval|permission)\b/i;
const FOR_EXAMPLE = /\b(?:e\.?g\.?|for example|such as|like),? $/i;
const PAST = /\b(?:was|were|had|did|ran|showed|used|found|said|saw)\b/i;
const REST_OF_LIST = /^(?:(?:,? (?:or|and) |, |\/)`[^`]*`)+/;
const ONLY_A_LIST = /^(?:[\s§,/]|or|and)*$/;
const LIMIT =
  /^\)?,? ?((?:for|in|inside|when|to|between|during|while) (?!new |this |any |all |the (?:code|repo|project)|(?:\w+ )?code\b|example\b)[^,.;:—(]+)/i;

const withoutCode = (prose: string): string => prose.replace(/`[^`]*`/g, "§");

function saying({ text, under, entry }: Sentence, before: string, after: string): Mention["says"] {
  if (REQUIRED.test(before)) return "requires";
  const side = sideOfMention(before, after) ?? (ONLY_A_LIST.test(before) ? sideOfLabel(under) : undefined);
  // "The log had no X" tells what happened, and forbids nothing.
  const isStory = entry && PAST.test(withoutCode(text)) && !givesAdvice(text);
  if (NEEDS_CONSENT.test(before + after) || (side === "forbidden" && !isStory)) return "forbids";
  return side === "advised" && givesAdvice(text) ? "requires" : "names";
}

/** What a sentence says of the term between `start` and `end`. */
function readMention(sentence: Sentence, start: number, end: number): Mention {
  const { text } = sentence;
  const term = text.slice(start, end).replaceAll("`", "");
  const says = sentence.banned?.includes(term)
    ? "forbids"
    : saying(sentence, withoutCode(text.slice(0, start)), withoutCode(text.slice(end)));
  const limit = says === "forbids" ? LIMIT.exec(text.slice(end).replace(REST_OF_LIST, ""))?.[1]?.trim() : undefined;
  return {
    ...sentence,
    term,
    says,
    limit,
    isExample: FOR_EXAMPLE.test(text.slice(0, start)),
  };
}

/** The inline code that holds one of the words and passes the test. */
export async function mentionsOf(
  sentences: Sentences,
  words: string[],
  isTarget: (code: string) => boolean | Promise<boolean>,
): Promise<Mention[]> {
  const codes = [...sentences.codeSpans().keys()].filter((code) => words.some((word) => code.includes(word)));
  const targets: string[] = [];
  for (const code of codes) if (await isTarget(code)) targets.push(code);
  return mentionsOfCode(sentences, targets);
}

/** The inline code that is one of these, in the order of the docs. */
export function mentionsOfCode(sentences: Sentences, codes: string[]): Mention[] {
  return unique(codes)
    .flatMap((code) => sentences.codeSpans().get(code) ?? [])
    .sort((a, b) => a.order - b.order)
    .map(({ sentence, start, end }) => readMention(sentence, start, end));
}

/** The verb, and the earlier items of a list, that may stand between a negation and its object. */
const BEFORE_OBJECT = /(?:(?:use|run) )?(?:[\w-]+(?:, |\/| or ))*$/i;

/** Bans without backticks: "NEVER pip", "do not commit unless asked". "Never commit secrets" is about something else. */
export function plainBansOf(sentences: Sentences, phrases: string[]): Mention[] {
  const plain = phrases.filter((phrase) => /^\w[\w -]*$/.test(phrase));
  if (!plain.length) return [];
  const ban = new RegExp(`(?<= |/)(?:${plain.join("|")})${END_OF_BAN}`, "gi");
  return sentences.mayBan(plain).flatMap((sentence) => {
    const isNegated = (at: number) =>
      negates(
        sentence.text
          .slice(Math.max(0, at - 80), at)
          .replace(BEFORE_OBJECT, "")
          .trimEnd()
          .split(" ")
          .at(-1) ?? "",
      );
    const found = [...sentence.text.matchAll(ban)].find(({ index }) => isNegated(index));
    const mention = found && readMention(sentence, found.index, found.index + found[0].length);
    return mention?.says === "forbids" ? [mention] : [];
  });
}

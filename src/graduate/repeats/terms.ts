import { stemmer } from "stemmer";
import type { Entry } from "../../model/entries/entry.ts";
import { FUNCTION_WORDS, GENERIC_STEMS } from "./words.ts";

/** A word, a pair of neighbouring words, an identifier or path, or a piece of code that an entry forbids. */
export interface Term {
  kind: "word" | "pair" | "name" | "ban";
  /** As first written. */
  text: string;
  /** What it tells by its nature, before the collection has a say. */
  weight: number;
  id: number;
  /** How many entries have it. */
  frequency: number;
}

export interface EntryTerms {
  /** Mentions, counted by where they stand. */
  counts: Map<Term, number>;
  titleOnly: Set<Term>;
}

const WEIGHTS = { word: 1, pair: 0.4, name: 1, ban: 1.5, generic: 0.4 };
const MENTIONS = { title: 5, prevention: 1, text: 1, ban: 4, partOfName: 0.7 };
/** A long entry has said what it is about by then. */
const MAX_TEXT = 3000;

const IDEOGRAPH = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]";
const IDEOGRAPHS = new RegExp(`${IDEOGRAPH}+`, "gu");
/** A word or name, or the punctuation that keeps two words from being a pair. */
const TOKEN = /[\p{L}\p{N}\p{M}]+(?:[-_./:+][\p{L}\p{N}\p{M}]+)*|[.,;:!?](?= )/gu;
const FILE_NAME = /\.(?:[cm]?[jt]sx?|py|md|json|sh|ya?ml|toml|swift|rs|go|php|rb|java|html|css)$/;
const BAN =
  /\b(?:never|don['’]t|do not|avoid|instead of|rather than)(?: (?:run|use|call|edit|import|running|using|calling|editing|a|the))* `([^`]{2,60})`/gi;
const ADVICE = /(?<!(?:never|n['’]t|not) )\b(?:use|prefer|run) `([^`]{2,60})`/gi;

/** A command without its arguments, or a call without its parameters. */
const headOf = (code: string) => code.toLowerCase().replace(/\(.*/, "").split(" ").slice(0, 2).join(" ");
const headsIn = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map((match) => headOf(match[1] as string));

/** The code that an entry's advice rules out, and the code that it asks for. */
export function stanceOf({ title, prevention = "" }: Entry): { bans: string[]; advises: string[] } {
  const advice = `${title}. ${prevention.slice(0, MAX_TEXT)}`;
  const bans = [...new Set(headsIn(advice, BAN))];
  return { bans, advises: headsIn(advice, ADVICE).filter((code) => !bans.includes(code)) };
}

/** Scripts without spaces are cut into overlapping pairs of characters. */
function spaceIdeographs(text: string): string {
  return text.replace(
    IDEOGRAPHS,
    (run) => ` ${[...run].map((first, at, all) => first + (all[at + 1] ?? "")).join(" ")} `,
  );
}

interface Token {
  name?: Term;
  words: Term[];
  /** What each of its words counts for. */
  share: number;
}

/** The terms of one collection. Each distinct token is taken apart once. */
export class Vocabulary {
  readonly terms: Term[] = [];
  readonly #byKey = new Map<string | number, Term>();
  readonly #tokens = new Map<string, Token>();

  read(entry: Entry): EntryTerms {
    const { title, text, prevention = "", code = "" } = entry;
    const counts = new Map<Term, number>();
    this.#count(text.slice(0, MAX_TEXT), MENTIONS.text, counts);
    this.#count(code, MENTIONS.text, counts);
    if (prevention !== text) this.#count(prevention.slice(0, MAX_TEXT), MENTIONS.prevention, counts);
    for (const ban of stanceOf(entry).bans) counts.set(this.#term(`!${ban}`, "ban", ban), MENTIONS.ban);
    const inBody = counts.size;
    // Some entries have a slug for a title, and some only their own first words.
    const isOwnTitle = !text.startsWith(title.replace(/…$/, "")) || text.length > 3 * title.length;
    if (isOwnTitle) this.#count(title.includes(" ") ? title : title.replace(/[-_]/g, " "), MENTIONS.title, counts);
    for (const term of counts.keys()) term.frequency++;
    return { counts, titleOnly: new Set([...counts.keys()].slice(inBody)) };
  }

  #count(text: string, mentions: number, counts: Map<Term, number>): void {
    const add = (term: Term, amount: number) => counts.set(term, (counts.get(term) ?? 0) + amount);
    let previous: Term | undefined;
    for (const written of spaceIdeographs(text.normalize()).match(TOKEN) ?? []) {
      const { name, words, share } = this.#token(written);
      if (name) add(name, mentions);
      if (!share) previous = undefined;
      for (const word of words) {
        add(word, mentions * share);
        if (previous && previous !== word) add(this.#pair(previous, word), mentions);
        previous = word;
      }
    }
  }

  #token(written: string): Token {
    const known = this.#tokens.get(written);
    if (known) return known;
    const lower = written.toLowerCase();
    const parts = written
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .split(/[-_./:+ ]/);
    const isName = parts.length > 1 && /\p{L}/u.test(written);
    // The folders on a path say where a mistake was made, not what it was.
    const endsPhrase = /^[.,;:!?]$/.test(written) || FILE_NAME.test(written) || written.split("/").length > 3;
    const words = endsPhrase ? [] : parts.filter((part) => /^\D./.test(part) && !FUNCTION_WORDS.has(part));
    const token = {
      name: isName ? this.#term(`\`${lower}`, "name", written) : undefined,
      words: words.map((word) => this.#term(stemmer(word), "word", word)),
      share: endsPhrase ? 0 : isName && !/^[a-z-]+$/.test(lower.includes("-") ? lower : "") ? MENTIONS.partOfName : 1,
    };
    this.#tokens.set(written, token);
    return token;
  }

  #pair(first: Term, second: Term): Term {
    const [low, high] = first.id < second.id ? [first.id, second.id] : [second.id, first.id];
    const key = (high * (high + 1)) / 2 + low;
    return this.#byKey.get(key) ?? this.#term(key, "pair", "");
  }

  #term(key: string | number, kind: Term["kind"], text: string): Term {
    const known = this.#byKey.get(key);
    if (known) return known;
    const weight = WEIGHTS[GENERIC_STEMS.has(key as string) ? "generic" : kind];
    const term = { kind, text, weight, id: this.terms.length, frequency: 0 };
    this.terms.push(term);
    this.#byKey.set(key, term);
    return term;
  }
}

export const isGeneric = ({ kind, weight }: Term): boolean => kind === "word" && weight === WEIGHTS.generic;

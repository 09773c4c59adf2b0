import type { Doc } from "../markdown/document.ts";
import type { Entry } from "../markdown/entries/entry.ts";
import { passagesOf } from "../markdown/passages.ts";
import { sentencesOf } from "../markdown/prohibitions/sentences.ts";
import type { Model } from "../model/model.ts";
import { addTo, groupBy, once, remembered, unique } from "../util/collections.ts";
import { isInGeneratedBlock, standingInstructions } from "./known-commands.ts";

export interface Sentence {
  file: string;
  /** The lines of its paragraph, or of its entry. */
  line: number;
  endLine: number;
  text: string;
  /** The heading or introduction above it. */
  under: string;
  /** What the strict grammar finds forbidden in it, as in an item "Run `a`" under "Don't". */
  banned?: string[];
  /** Absent in an instruction file. */
  entry?: Entry;
}

/** Inline code, with its backticks between `start` and `end`. */
interface CodeSpan {
  sentence: Sentence;
  start: number;
  end: number;
  /** Its place among the spans of all sentences. */
  order: number;
}

/** What may follow the object of a ban that has no backticks. */
export const END_OF_BAN = String.raw`(?=[.,;/)]|$| (?:unless|without|directly|or|for)\b)`;
const LAST_WORD_OF_BAN = new RegExp(String.raw`(?<= |/)[\w-]+${END_OF_BAN}`, "gi");

function bannedIn({ prohibitions }: Doc, text: string): string[] | undefined {
  const { directives } = prohibitions.find((statement) => statement.frame && statement.text === text) ?? {};
  return directives?.flatMap((directive) => (directive.form === "ban" ? directive.objects : []));
}

function sentencesIn(model: Model): Sentence[] {
  const instructions = standingInstructions(model).flatMap((doc) =>
    passagesOf(model.view.read(doc.path) ?? "")
      .filter(({ offset }) => !isInGeneratedBlock(doc, offset))
      .flatMap((passage) =>
        sentencesOf(passage.text).map((text) => ({ ...passage, file: doc.path, text, banned: bannedIn(doc, text) })),
      ),
  );
  const told = model.entries
    .filter(({ status }) => status === "current")
    .flatMap((entry) => {
      const { file, line, endLine, title, text, prevention = "" } = entry;
      const sentences = new Set([prevention, title, text].flatMap(sentencesOf));
      return [...sentences].map((sentence) => ({ file, line, endLine, text: sentence, under: "", entry }));
    });
  return [...instructions, ...told];
}

/** The sentences of the instruction files and lessons, indexed so that a rule reads only those that may concern it. */
export class Sentences {
  readonly all: Sentence[];
  readonly #holding = new Map<string, Sentence[]>();

  constructor(model: Model) {
    this.all = sentencesIn(model);
  }

  /** Each distinct inline code, with the places at which it stands. */
  readonly codeSpans = once(() => {
    const spans = new Map<string, CodeSpan[]>();
    let order = 0;
    for (const sentence of this.all) {
      for (const { 0: span, 1: code = "", index: start } of sentence.text.matchAll(/`([^`]+)`/g))
        addTo(spans, code, { sentence, start, end: start + span.length, order: order++ });
    }
    return spans;
  });

  readonly #byFile = once(() => groupBy(this.all, ({ file }) => [file]));

  readonly #byLastWord = once(() =>
    groupBy(this.all.keys(), (at) => (this.all[at] as Sentence).text.toLowerCase().match(LAST_WORD_OF_BAN) ?? []),
  );

  holding(part: string): Sentence[] {
    return remembered(this.#holding, part, () => this.all.filter(({ text }) => text.includes(part)));
  }

  paragraphOf({ file, line }: Sentence): Sentence[] {
    return (this.#byFile().get(file) ?? []).filter((other) => other.line === line);
  }

  /** Those in which the last word of one of the phrases stands where a ban could end, in their order. */
  mayBan(phrases: string[]): Sentence[] {
    const places = phrases.flatMap((phrase) => this.#byLastWord().get(phrase.toLowerCase().replace(/.* /, "")) ?? []);
    return unique(places)
      .sort((a, b) => a - b)
      .map((at) => this.all[at] as Sentence);
  }
}

import type { Span } from "../finding.ts";
import { isUrl, looksLikePath, MAX_MENTION, readMention } from "./notation.ts";
import type { CommandLine, Reference } from "./reference.ts";

/** Text taken from a doc, with the way back from its indexes to the doc's offsets. */
export interface Excerpt {
  text: string;
  offsetOf(index: number): number;
}

export type MentionContext = Pick<
  Reference,
  "base" | "near" | "list" | "saidToBe" | "phrasing" | "searchText" | "twoWaySpan"
>;

export function excerptAt(text: string, offset: number): Excerpt {
  return { text, offsetOf: (index) => offset + index };
}

export function slice({ text, offsetOf }: Excerpt, start: number, end?: number): Excerpt {
  return { text: text.slice(start, end), offsetOf: (index) => offsetOf(start + index) };
}

/** Gathers one doc's references and commands. */
export class Collector {
  readonly commands: CommandLine[] = [];
  readonly references: Reference[] = [];
  readonly source: string;
  readonly #lineStarts = [0];
  readonly #taken = new Set<number>();

  constructor(source: string) {
    this.source = source;
    for (const { index } of source.matchAll(/\r\n?|\n/g))
      this.#lineStarts.push(index + (source.startsWith("\r\n", index) ? 2 : 1));
  }

  /** Where a line's text ends, before its line break. */
  endOfLine(line: number): number {
    const next = this.#lineStarts[line];
    return next === undefined ? this.source.length : next - (this.source.startsWith("\r\n", next - 2) ? 2 : 1);
  }

  span({ text, offsetOf }: Excerpt): Span {
    const offset = offsetOf(0);
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    const column = offset - (this.#lineStarts[low] as number) + 1;
    return { line: low + 1, column, offset, endOffset: offsetOf(text.length - 1) + 1 };
  }

  add(excerpt: Excerpt, reference: Omit<Reference, keyof Span | "text">): void {
    const { line, column, offset, endOffset } = this.span(excerpt);
    const text = this.source.slice(offset, endOffset);
    this.references.push({ line, column, offset, endOffset, text, ...reference });
  }

  /** Adds a word if it has the shape of a path. The first reader to offer a word decides its form. */
  offer(word: Excerpt, form: Reference["form"], context: () => MentionContext): boolean {
    if (word.text.length > MAX_MENTION || this.#taken.has(word.offsetOf(0))) return false;
    const mention = readMention(word.text, form);
    const isLoose = form === "tree" || form === "import";
    const isPath = looksLikePath(
      isLoose ? `${mention.target}/`.replace(/\/\/$/, "/") : mention.target,
      form !== "code",
    );
    if (!isPath || isUrl(mention.target)) return false;
    this.#taken.add(word.offsetOf(0));
    this.add(word, { form, ...mention, ...context() });
    return true;
  }

  /** Lets another reader offer the word that starts here. */
  release(word: Excerpt): void {
    this.#taken.delete(word.offsetOf(0));
  }

  command(line: Excerpt): void {
    this.commands.push({ ...this.span(line), text: line.text });
  }
}

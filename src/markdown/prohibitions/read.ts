import type { Code, List, Nodes, RootContent, Table } from "mdast";
import type { Span } from "../finding.ts";
import { readDirectives, type Sentence } from "../grammar/directives.ts";
import { sideOfLabel, soundsLikeRule } from "../grammar/sides.ts";
import { type Parsed, proseOf, spanOf } from "../parse.ts";
import type { Prohibition } from "./prohibition.ts";
import { firstWordsSlug, sentencesOf } from "./sentences.ts";

/** No rule is longer. */
const MAX_STATEMENT = 600;
const STRUCK_OUT = /~~[^~]*~~/g;
const SHELL_LANGUAGE = /^(?:sh|bash|shell|zsh|console|)$/i;
const COMMENTED_LINES =
  /^# *(?<title>.{1,200})\n(?=(?<lines>(?:[^#\n].*\n?)+))|^(?<line>[^#\n]*[^#\s]) +# *(?<remark>.{1,200})$/gm;

interface Context {
  above: string[];
  frame?: string;
  /** The items nested below, or the alternative in the next column. */
  next?: string;
}

const firstProse = (node?: Nodes): string =>
  node?.type === "listItem" && node.children[0]?.type === "paragraph" ? proseOf(node.children[0]) : "";

const frameOf = (label?: string): string | undefined =>
  label && label.length < MAX_STATEMENT && sideOfLabel(label) === "forbidden" ? label : undefined;

/** The commands of a shell block. None if a line depends on another, or a comment offers a choice. */
function commandsIn(node?: RootContent): string[] {
  if (node?.type !== "code" || !SHELL_LANGUAGE.test(node.lang ?? "")) return [];
  if (/^(?:cd|export|source) [^&\n]*$|\\$|#.*\b(?:or|if|only|optional)\b/im.test(node.value)) return [];
  return node.value.split("\n").flatMap((line) => line.replace(/^\s*\$ |(?:^|\s)#.*/g, "").trim() || []);
}

/** A line that opens with a bold label starts a new sentence, even if the one before has no full stop. */
function fieldsOf(node: Nodes): Nodes[] {
  if (node.type !== "paragraph") return [node];
  const { children } = node;
  const starts = children.flatMap((child, index) => {
    const previous = children[index - 1];
    const opensLine = previous?.type === "break" || (previous?.type === "text" && previous.value.endsWith("\n"));
    return opensLine && child.type === "strong" && proseOf(child).endsWith(":") ? [index] : [];
  });
  return [0, ...starts].map((start, index) => ({ ...node, children: children.slice(start, starts[index]) }));
}

class StatementReader {
  readonly prohibitions: Prohibition[] = [];
  readonly #file: string;
  readonly #generated?: Span;

  constructor(file: string, generated?: Span) {
    this.#file = file;
    this.#generated = generated;
  }

  #add(node: Nodes, sentence: Sentence): void {
    const { text, frame } = sentence;
    const directives = readDirectives(sentence);
    if (!directives.length && !frame && !soundsLikeRule(text)) return;
    const { line, column } = spanOf(node);
    this.prohibitions.push({ file: this.#file, line, column, slug: firstWordsSlug(text), ...sentence, directives });
  }

  /** Returns the last sentence, which may introduce the next block. */
  #prose(node: Nodes, { above, frame, next = "" }: Context, following?: RootContent): string | undefined {
    const sentences = fieldsOf(node).flatMap((field) => sentencesOf(proseOf(field).replace(STRUCK_OUT, "").trim()));
    for (const [index, text] of sentences.entries()) {
      if (text.length > MAX_STATEMENT) continue;
      const after = [...sentences.slice(index + 1, index + 4), next].join(" ").trim().slice(0, MAX_STATEMENT);
      const below = index === sentences.length - 1 ? commandsIn(following) : [];
      this.#add(node, {
        text,
        above,
        frame: index === 0 && sideOfLabel(text) !== "advised" ? frame : undefined,
        before: sentences[index - 1],
        after: after || undefined,
        below: below.length ? below : undefined,
        isHeading: node.type === "heading" || undefined,
      });
    }
    return sentences.at(-1);
  }

  /** In a shell block, a comment may say when the lines under it, or the line that it ends, must be run. */
  #comments(node: Code, { above, frame }: Context): void {
    if (frame || !SHELL_LANGUAGE.test(node.lang ?? "")) return;
    for (const { index, groups } of node.value.matchAll(COMMENTED_LINES)) {
      const text = groups?.title ?? groups?.remark ?? "";
      const below = commandsIn({ ...node, value: groups?.lines ?? groups?.line ?? "" });
      const directives = below.length ? readDirectives({ text, below }).filter(({ form }) => form === "step") : [];
      const line = spanOf(node).line + node.value.slice(0, index).split("\n").length;
      const place = { file: this.#file, line, column: 1, slug: firstWordsSlug(text) };
      if (directives.length) this.prohibitions.push({ ...place, text, above, below, directives });
    }
  }

  #list({ children }: List, context: Context): void {
    for (const { children: blocks } of children) {
      const nested = blocks[1]?.type === "list" ? blocks[1].children.slice(0, 3) : [];
      this.blocks(blocks, { ...context, next: nested.map(firstProse).join(". ") }, true);
    }
  }

  #table({ children: [head, ...rows] }: Table, context: Context): void {
    const titles = head?.children.map(proseOf) ?? [];
    const bad = titles.findIndex(frameOf);
    const good = titles.findIndex((title) => sideOfLabel(title) === "advised");
    for (const { children: cells } of rows) {
      const alternative = cells[good] && proseOf(cells[good]);
      const next = alternative?.startsWith("`") ? `Use ${alternative}.` : alternative;
      if (cells[bad]) this.#prose(cells[bad], { ...context, frame: titles[bad], next });
      else for (const cell of cells) this.#prose(cell, { above: [...context.above, proseOf(cells[0] ?? cell)] });
    }
  }

  /** Reads sibling blocks. A heading frames its section, and a paragraph that ends in a colon frames the next block. */
  blocks(nodes: RootContent[], outer: Context, inItem = false): void {
    const headings: string[] = [];
    let section: Context = { above: outer.above };
    let leadIn: string | undefined;
    for (const [index, node] of nodes.entries()) {
      const { offset } = spanOf(node);
      if (this.#generated && offset >= this.#generated.offset && offset < this.#generated.endOffset) continue;
      const inherited = leadIn && sideOfLabel(leadIn) === "advised" ? undefined : section.frame;
      const context = {
        above: leadIn ? [...section.above, leadIn] : section.above,
        frame: frameOf(leadIn) ?? inherited,
      };
      leadIn = undefined;
      if (node.type === "heading") {
        const title = proseOf(node);
        headings.length = node.depth - 1;
        this.#prose(node, { above: headings.filter(Boolean) }, nodes[index + 1]);
        headings.push(title);
        section = { above: headings.filter(Boolean), frame: frameOf(title) };
      } else if (node.type === "paragraph") {
        // Only the first paragraph of a list item continues the frame; elsewhere prose stands by itself.
        const last = this.#prose(node, index ? { above: context.above } : outer, nodes[index + 1]);
        const isBold = node.children.length === 1 && node.children[0]?.type === "strong";
        if (isBold || last?.endsWith(":")) leadIn = last;
        else if (inItem && last) section = { above: [...outer.above, last] };
      } else if (node.type === "list") this.#list(node, context);
      else if (node.type === "code") this.#comments(node, context);
      else if (node.type === "table") this.#table(node, context);
      else if (node.type === "blockquote") this.blocks(node.children, { above: section.above });
    }
  }
}

/** What a doc forbids or requires, outside the block that `build` writes. */
export function readProhibitions({ path, tree }: Parsed, generated?: Span): Prohibition[] {
  const reader = new StatementReader(path, generated);
  reader.blocks(tree.children, { above: [] });
  return reader.prohibitions;
}

export type ProseReader = typeof readProhibitions;

import type { Nodes, Root } from "mdast";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import remarkFrontmatter from "remark-frontmatter";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { oneLine } from "../util/wording.ts";
import type { Frontmatter, Role } from "./document.ts";
import type { Span } from "./finding.ts";
import { parseInPieces } from "./pieces.ts";
import { indentsInsideTags, tagsOnOwnLines } from "./tags.ts";

/** What every reader of facts starts from. */
export interface Parsed {
  path: string;
  role: Role;
  text: string;
  tree: Root;
  frontmatter?: Frontmatter;
}

/** On a Mac, the key held for `#` often turns the next space into a no-break one. */
const NO_BREAK_AFTER_MARK = /^(#{1,6}|[-*+])\u00a0/gm;

/** The row under a table's head. Without one, the parser need not try each line as a head. */
const MAY_HOLD_TABLE = /^[ \t>-]*[|:][ \t>|:-]*$/m;

const PIECE_LENGTH = 10_000;

function parse(text: string, isStart: boolean, hasIndentedCode: boolean): Root {
  return unified()
    .data("micromarkExtensions", [
      MAY_HOLD_TABLE.test(text) ? gfmTable() : {},
      tagsOnOwnLines(text),
      hasIndentedCode ? {} : { disable: { null: ["codeIndented"] } },
    ])
    .data("fromMarkdownExtensions", [gfmTableFromMarkdown()])
    .use(remarkParse)
    .use(remarkFrontmatter, isStart ? ["yaml", "toml"] : [])
    .parse(text);
}

/** Old Macs end a line with a lone CR. Every replacement keeps the text's length, so offsets hold for the file too. */
export const withPlainLineEnds = (text: string): string => text.replace(/\r(?!\n)/g, "\n");

export function parseMarkdown(written: string, pieceLength: number = PIECE_LENGTH): Root {
  const text = withPlainLineEnds(written).replace(NO_BREAK_AFTER_MARK, "$1 ");
  const hasIndentedCode = !indentsInsideTags(text);
  if (text.length < 2 * pieceLength) return parse(text, true, hasIndentedCode);
  return parseInPieces(text, (piece, isStart) => parse(piece, isStart, hasIndentedCode), pieceLength);
}

export function spanOf(node: Nodes): Span {
  const { start, end } = node.position as NonNullable<Nodes["position"]>;
  return { line: start.line, column: start.column, offset: start.offset ?? 0, endOffset: end.offset ?? 0 };
}

/** Text as it reads, with inline code kept in backticks. */
export function inlineText(node: Nodes): string {
  if (node.type === "inlineCode") return `\`${node.value}\``;
  if (node.type === "text") return node.value;
  if (node.type === "break") return " ";
  return "children" in node ? node.children.map(inlineText).join("") : "";
}

/** A paragraph, heading or cell on one line, with inline code kept in backticks. */
export function proseOf(node: Nodes): string {
  return oneLine(inlineText(node));
}

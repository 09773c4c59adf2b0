import type { Nodes, Root } from "mdast";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import remarkFrontmatter from "remark-frontmatter";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { Frontmatter, Role, Span } from "./document.ts";

/** What every reader of facts starts from. */
export interface Parsed {
  path: string;
  role: Role;
  text: string;
  tree: Root;
  frontmatter?: Frontmatter;
}

const processor = unified()
  .data("micromarkExtensions", [gfmTable()])
  .data("fromMarkdownExtensions", [gfmTableFromMarkdown()])
  .use(remarkParse)
  .use(remarkFrontmatter, ["yaml", "toml"])
  .freeze();

export function parseMarkdown(text: string): Root {
  return processor.parse(text);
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
  return inlineText(node).replace(/\s+/g, " ").trim();
}

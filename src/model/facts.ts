import Slugger from "github-slugger";
import { toString as plainText } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import type { Facts, Heading, Role } from "./document.ts";
import { readFrontmatter } from "./frontmatter.ts";
import { type Parsed, parseMarkdown, spanOf } from "./markdown.ts";
import { readSpec } from "./spec.ts";

function readHeadings({ tree }: Parsed): Heading[] {
  const slugger = new Slugger();
  const headings: Heading[] = [];
  visit(tree, "heading", (node) => {
    const text = plainText(node, { includeHtml: false, includeImageAlt: false });
    headings.push({ ...spanOf(node), depth: node.depth, text, slug: slugger.slug(text) });
  });
  return headings;
}

/** The pipeline: one parse, then one reader for each kind of fact. */
export function readFacts(path: string, role: Role, text: string): Facts {
  const tree = parseMarkdown(text);
  const { frontmatter, problems } = readFrontmatter(path, text, tree);
  const parsed: Parsed = { path, role, text, tree, frontmatter };
  return {
    frontmatter,
    headings: readHeadings(parsed),

    references: [],

    prohibitions: [],

    entries: [],

    spec: role === "spec" ? readSpec(parsed) : undefined,
    problems,
  };
}

import { parseMarkdown, proseOf, spanOf } from "./markdown.ts";
import { fieldNamed } from "./work-notes.ts";

const meaning = (title: string): string => fieldNamed(title) ?? title.toLowerCase();

/** Gives each titled section a new body, adding the section where the text has none of that meaning. */
export function withSections(text: string, bodies: Record<string, string>): string {
  let result = text;
  for (const [title, body] of Object.entries(bodies)) {
    const headings = parseMarkdown(result).children.filter((node) => node.type === "heading");
    const at = headings.findIndex((heading) => meaning(proseOf(heading)) === meaning(title));
    const [own, next] = [headings[at], headings[at + 1]];
    const rest = own && next ? `\n${result.slice(spanOf(next).offset)}` : "";
    result = `${own ? result.slice(0, spanOf(own).endOffset) : `${result.trimEnd()}\n\n## ${title}`}\n\n${body}\n${rest}`;
  }
  return result;
}

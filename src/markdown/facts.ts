import { readCitations } from "./citations.ts";
import type { Facts, Role } from "./document.ts";
import { readEntries } from "./entries/read.ts";
import { readFrontmatter } from "./frontmatter.ts";
import { nearSpecProblems } from "./near-specs.ts";
import { readOutline } from "./outline.ts";
import { type Parsed, parseMarkdown, withPlainLineEnds } from "./parse.ts";
import type { ProseReader } from "./prohibitions/read.ts";
import { namesIn } from "./references/names.ts";
import { readReferences } from "./references/read.ts";
import { readRouteSlot } from "./route-slot.ts";
import { readSpec } from "./spec.ts";
import { readWorkNotes } from "./work-notes.ts";

function sizeOf(text: string): Facts["size"] {
  const endsMidLine = text !== "" && !text.endsWith("\n");
  return { lines: text.split("\n").length - (endsMidLine ? 0 : 1), bytes: Buffer.byteLength(text) };
}

/** The pipeline: one parse, then one reader for each kind of fact. That of prose is slow, so it runs only if given. */
export function readFacts(path: string, role: Role, written: string, readProse?: ProseReader): Facts {
  const text = withPlainLineEnds(written);
  const tree = parseMarkdown(text);
  const { frontmatter, problems } = readFrontmatter(path, tree);
  const parsed: Parsed = { path, role, text, tree, frontmatter };
  const outline = readOutline(parsed);
  const mentions = readReferences(parsed);
  const entries = readEntries(parsed, outline.generated);
  const spec = role === "spec" ? readSpec(parsed) : undefined;
  const mayProhibit = role !== "spec" && (role !== "doc" || entries.length > 0);
  return {
    ...outline,
    frontmatter,
    size: sizeOf(text),
    ...mentions,
    names: namesIn(mentions.references),
    citations: readCitations(parsed),
    routeSlot: readRouteSlot(parsed, mentions.references, outline.generated),
    work: readWorkNotes(parsed),
    prohibitions: mayProhibit && readProse ? readProse(parsed, outline.generated) : [],
    isProseUnread: (mayProhibit && !readProse) || undefined,
    entries,
    spec,
    problems: [...(role === "spec" && !spec ? nearSpecProblems(parsed, problems) : problems), ...outline.problems],
  };
}

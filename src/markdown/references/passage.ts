import type { Heading, InlineCode, Nodes, Paragraph, TableCell } from "mdast";
import { spanOf } from "../parse.ts";
import { type Collector, type Excerpt, excerptAt, type MentionContext } from "./collector.ts";
import { readHtmlLinks } from "./html.ts";
import { readLink } from "./links.ts";
import { fileKind } from "./notation.ts";
import { CODE_MARK, phrasingOf, saidBySentence, showsALink, showsHow, tellsToRun, wordingAt } from "./sentence.ts";
import { looksLikeCommand, readShell } from "./shell.ts";
import { eachPathWord, offerSamples } from "./words.ts";

type Passage = Paragraph | Heading | TableCell;

/** What the heading and the introduction above a passage or a block say of it. */
export interface Setting extends Pick<MentionContext, "near" | "list" | "saidToBe" | "phrasing"> {
  forbidden?: boolean;
  showsHow?: boolean;
  /** Its section is about how to write links, so that the links in it may be samples. */
  teachesLinks?: boolean;
}

const MAX_NEAR = 3;
const SEARCH_TEXT = /^,?\s*\((?:search|grep):\s*(?:(`+)(.+?)\1(?!`)|"((?:[^"\\]|\\.)+)")/s;

/** The start of code, a link or a tag, or the inside of a path. */
const SIGN_OF_A_MENTION = /[`[</\t]|~~~| {4}|\.\S/;

/** Most list items and table cells are plain words. */
export function mayHoldMention(source: string, node: Nodes): boolean {
  const { offset, endOffset } = spanOf(node);
  return SIGN_OF_A_MENTION.test(source.slice(offset, endOffset));
}

/** A passage's source, character for character, with markup blanked and code spans filled with a mark. */
function flatten(source: string, passage: Passage): string {
  let flat = "";
  const { offset: origin, endOffset } = spanOf(passage);
  const fillTo = (end: number, filler?: string): void => {
    const at = origin + flat.length;
    flat += filler ? filler.repeat(Math.max(0, end - at)) : source.slice(at, end);
  };
  const visit = (node: Nodes): void => {
    const span = spanOf(node);
    fillTo(span.offset, " ");
    // The marks in `src/__init__.py` and `src/**/*.ts` only look like emphasis.
    const isInsidePath = () =>
      /[\w/]/.test(source[span.offset - 1] ?? "") || /^\.\w/.test(source.slice(span.endOffset, span.endOffset + 2));
    if (node.type === "text") fillTo(span.endOffset);
    else if (node.type === "inlineCode") fillTo(span.endOffset, CODE_MARK);
    else if (node.type === "link" || node.type === "linkReference") fillTo(span.endOffset, CODE_MARK);
    else if ((node.type === "strong" || node.type === "emphasis") && isInsidePath()) fillTo(span.endOffset);
    else if ("children" in node) node.children.forEach(visit);
  };
  passage.children.forEach(visit);
  fillTo(endOffset, " ");
  return flat;
}

function contentOf(source: string, node: InlineCode): Excerpt {
  const { offset, endOffset } = spanOf(node);
  const written = source.slice(offset, endOffset);
  const ticks = written.search(/[^`]/);
  const inner = written.slice(ticks, -ticks);
  // A table may draw a tree: `├─ server/`.
  const start = inner.search(/[^\s│├└─]|$/);
  return excerptAt(
    inner
      .slice(start)
      .trim()
      .replace(/[\r\n]/g, " "),
    offset + ticks + start,
  );
}

/** `Design Notes/a.md`. One that starts with a folder may also be a command, and is left to `MAY_BE_PATH_OR_COMMAND`. */
function isPathWithSpaces(text: string): boolean {
  const [first = "", ...others] = text.split(" ");
  const endsAsPath = text.endsWith("/") || fileKind(text);
  const startsAsName = /^\p{Lu}/u.test(first) && !/^[A-Z]+$|^Rscript$/.test(first) && !fileKind(first);
  return Boolean(endsAsPath && startsAsName && others.every((word) => /^[\p{L}\d]/u.test(word)));
}

/** `bin/test a/b.rb` and `docs/design notes/a.md`: a path with no extension, then words that are no options. */
const MAY_BE_PATH_OR_COMMAND = /^[^./\s]\S*\/[^./\s]+(?: (?:[\p{L}\d]\S*|-))+$/u;

/** A passage's words, and the folders that it names. */
export interface PassageWords {
  text: string;
  near?: string[];
}

/** Reads a paragraph, heading or cell. */
export function readPassage(out: Collector, passage: Passage, setting: Setting): PassageWords {
  const { source, references } = out;
  const origin = spanOf(passage).offset;
  const flat = flatten(source, passage);
  if (!mayHoldMention(source, passage)) return { text: flat, near: setting.near };
  const firstWord = flat.search(/[\p{L}§]/u);
  let { near } = setting;
  let seen = references.length;
  let searchTextEnd = 0;

  const noteFolders = (): void => {
    for (const { form, target } of references.slice(seen)) {
      const folder = fileKind(target) ? target.slice(0, Math.max(0, target.lastIndexOf("/"))) : target;
      if (folder && form === "code" && target.includes("/") && !near?.includes(folder))
        near = [folder, ...(near ?? [])].slice(0, MAX_NEAR);
    }
    seen = references.length;
  };
  const contextAt = (start: number, end: number): MentionContext => {
    const wording = wordingAt(flat, start, end);
    const saidToBe = saidBySentence(wording) ?? setting.saidToBe;
    const phrasing = saidToBe ? undefined : phrasingOf(wording);
    // Only the items that open a list's entry, such as both of "`a.ts`, `b.ts`: parsers", are what it lists.
    const opens =
      firstWord < 0 || start <= firstWord || (start < 200 && /^[§\s,/&+]*$/.test(flat.slice(firstWord, start)));
    return {
      near,
      list: opens ? setting.list : undefined,
      saidToBe,
      phrasing: saidToBe || phrasing === "cited" ? phrasing : (setting.phrasing ?? phrasing),
    };
  };
  const searchTextAfter = (endOffset: number): string | undefined => {
    const match = SEARCH_TEXT.exec(source.slice(endOffset, endOffset + 500));
    if (!match) return undefined;
    searchTextEnd = endOffset + match[0].length;
    const searchText = match[2]?.trim() ?? match[3]?.replace(/\\(["\\])/g, "$1");
    return passage.type === "tableCell" ? searchText?.replaceAll("\\|", "|") : searchText;
  };
  const readCode = (node: InlineCode): void => {
    const { offset, endOffset } = spanOf(node);
    const [start, end] = [offset - origin, endOffset - origin];
    const code = contentOf(source, node);
    const span = MAY_BE_PATH_OR_COMMAND.test(code.text) ? code.text : undefined;
    const isPath =
      (!code.text.includes(" ") || span || isPathWithSpaces(code.text)) &&
      out.offer(code, "code", () => ({
        ...contextAt(start, end),
        searchText: searchTextAfter(endOffset),
        twoWaySpan: span,
      }));
    const twoWaySpan = isPath ? span : undefined;
    if (twoWaySpan) out.release(code);
    if ((!isPath || twoWaySpan) && looksLikeCommand(code.text)) {
      const wording = wordingAt(flat, start, end);
      const told = !setting.forbidden && tellsToRun(wording, start <= firstWord);
      readShell(out, code, {
        ...contextAt(start, end),
        list: undefined,
        twoWaySpan,
        told,
        showsHow: showsHow(wording.before),
      });
    }
    if (!isPath) offerSamples(out, code);
    noteFolders();
  };
  const visit = (node: Nodes, isLabel: boolean): void => {
    const { offset, endOffset } = spanOf(node);
    if (endOffset <= searchTextEnd) return;
    if (node.type === "html") readHtmlLinks(out, node, setting.teachesLinks);
    else if (node.type === "inlineCode" && !isLabel) readCode(node);
    else if (isLabel && (node.type === "inlineCode" || node.type === "text"))
      offerSamples(out, excerptAt(source.slice(offset, endOffset), offset));
    const isLink = node.type === "link" || node.type === "linkReference";
    if ("children" in node) for (const child of node.children) visit(child, isLabel || isLink);
    if (node.type === "link" || node.type === "image") {
      const wording = wordingAt(flat, offset - origin, endOffset - origin);
      const isSample = setting.teachesLinks || showsALink(wording);
      readLink(out, node, { searchText: searchTextAfter(endOffset), saidToBe: isSample ? "example" : undefined });
    }
  };
  visit(passage, false);

  eachPathWord(excerptAt(flat, origin), (word, start, end) => {
    if (flat[start - 1] === CODE_MARK || flat[end] === CODE_MARK) return;
    const isImport = word.text.startsWith("@") && /^\s?$/.test(flat[start - 1] ?? "") && /\.\w|\//.test(word.text);
    out.offer(word, isImport ? "import" : "prose", () => ({ ...contextAt(start, end), near: setting.near }));
  });
  return { text: flat, near };
}

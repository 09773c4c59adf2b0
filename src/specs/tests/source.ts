// What a change does to the code under test.
import type { Change, ChangedFile } from "../../repo/change.ts";
import { once, remembered } from "../../util/collections.ts";
import { lineSurplus, type Revision, revisionsOf } from "../changed.ts";
import { blanked, isSourceFile } from "../syntax/text.ts";
import { conventionOf } from "./files.ts";
import { isName, type Term } from "./read/terms.ts";

export interface SourceChange {
  /** Whether it changes anything but tests, prose, comments and the project's tooling. */
  isTouched: boolean;
  /** Whether a file loses one of these strings, or a name that it defined, and it has not just moved. */
  removesAny(words: Term): boolean;
  /** Whether a changed document gains or loses one of these strings. Some tests are about documents. */
  rewordsAny(words: Term): boolean;
}

const PROSE = /\.(md|mdc|rst|adoc)$|(^|\/)(README|CHANGE(LOG|S)|NEWS|LICEN[CS]E|AUTHORS)(\.txt)?$/;
/** CI, editor, linter and agent settings. */
const TOOLING = /^\.[^/]+(\/|$)|(^|\/)harness-spec\.json$/;
const WORD = /[\p{L}_][\p{L}\d_]*/gu;
const SHORTEST_STRING = 3;

/** A file's text without its comments, blank lines and tests. */
function codeIn(path: string, text = ""): string {
  const { testsInSource } = conventionOf(path) ?? {};
  const [code = ""] = testsInSource ? text.split(testsInSource) : [text];
  return (isSourceFile(path) ? blanked({ path }, code, ["comments"]) : code)
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join("\n");
}

/** Counts a term's token in a text: a name as a whole word, a string anywhere. */
function counterFor(texts: string[]): (token: string) => number {
  const text = texts.join("\n");
  const names = once(() => {
    const counts = new Map<string, number>();
    for (const [word] of text.matchAll(WORD)) counts.set(word, (counts.get(word) ?? 0) + 1);
    return counts;
  });
  return (token) => {
    if (isName(token)) return names().get(token.match(WORD)?.[0] ?? "") ?? 0;
    return token.startsWith('"') && token.length > SHORTEST_STRING ? text.split(token.slice(1)).length - 1 : 0;
  };
}

const DECLARING = "def|fn|func?|function|class|struct|enum|trait|interface|type|const|let|var|val|mod|module|as";

/**
 * Whether a name is the code's own, and not merely one that it uses, such as `len` or `startswith`: it follows a declaring
 * word, is given a value or a type, opens a body, or starts a line as fields and variants do. Any string is its own.
 */
function defines(code: string, token: string): boolean {
  const [name] = (isName(token) && token.match(WORD)) || [];
  if (!name) return true;
  const declared = String.raw`\b(?:${DECLARING})\*? +(?:\([^()]*\) *|\w+\.)?${name}\b`;
  const assigned = String.raw`\b${name}["'?]? *(?::(?![:\n])|=(?!=)|<-|\([^()]*\)[^\n(){};.]*\s*\{)`;
  return new RegExp(String.raw`${declared}|${assigned}|^\s*${name}\b(?![.(])`, "m").test(code);
}

/** How many more times the files have a token after the change than before it. */
function gainIn(files: Pick<Revision, "before" | "after">[]): (token: string) => number {
  const between = (before: string[], after: string[]) => {
    const [had, has] = [counterFor(before), counterFor(after)];
    return (token: string) => has(token) - had(token);
  };
  const inWholeFiles = once(() =>
    between(
      files.map(({ before = "" }) => before),
      files.map(({ after = "" }) => after),
    ),
  );
  // The lines that both versions have cancel out, and they are nearly all of a large file.
  const inChangedLines = once(() => {
    const surplus = files.flatMap(({ before, after }) => lineSurplus(before, after));
    const side = (sign: number) => surplus.map(([line, more]) => `${line}\n`.repeat(Math.max(0, sign * more)));
    return between(side(-1), side(1));
  });
  return (token) => (token.includes("\n") ? inWholeFiles : inChangedLines)()(token);
}

/** `files` are the changed files that are no part of the test suite. */
export function sourceChange(change: Change, files: ChangedFile[]): SourceChange {
  const revisions = revisionsOf(
    change,
    files.filter(({ path }) => !TOOLING.test(path)),
  );
  const source = revisions
    .filter(({ path }) => !PROSE.test(path))
    .map(({ path, oldPath, before, after }) => ({
      before: codeIn(oldPath, before),
      after: codeIn(path, after),
      isMovedOrBinary: path !== oldPath || (before === undefined && after === undefined),
    }));
  const counters = source.map(({ before, after }) => ({
    code: before,
    had: counterFor([before]),
    has: counterFor([after]),
  }));
  const inSource = gainIn(source);
  const inProse = gainIn(revisions.filter(({ path }) => PROSE.test(path)));
  const removes = (token: string) =>
    inSource(token) < 0 &&
    counters.some(({ code, had, has }) => had(token) > 0 && has(token) === 0 && defines(code, token));
  const removed = new Map<string, boolean>();
  return {
    isTouched: source.some(({ before, after, isMovedOrBinary }) => isMovedOrBinary || before !== after),
    removesAny: (words) => words.some((token) => remembered(removed, token, () => removes(token))),
    rewordsAny: (words) => words.some((token) => token.startsWith('"') && inProse(token) !== 0),
  };
}

import { pathMatcher } from "../policy/globs.ts";
import type { Change, ChangedFile } from "../repo/change.ts";
import { decode, type RepoView } from "../repo/view.ts";
import type { Violation } from "./kind.ts";

/** A spec may write one item without the list around it. */
export type OneOrMany<Item = string> = Item | Item[];

export const listOf = <Item>(value: OneOrMany<Item> = []): Item[] => (Array.isArray(value) ? value : [value]);

export function matcherOf(globs: OneOrMany = "**", except?: OneOrMany): (path: string) => boolean {
  return pathMatcher(listOf(globs), listOf(except));
}

export interface Revision extends ChangedFile {
  /** The file's text on each side. Absent where there is no file, or it is binary. */
  before?: string;
  after?: string;
}

function textOf(view: RepoView | undefined, path: string): string | undefined {
  const bytes = view?.bytes(path);
  return bytes instanceof Buffer && !bytes.includes(0) ? decode(bytes).replaceAll("\r\n", "\n") : undefined;
}

/** Both sides of some changed files, in one read for each side. */
export function revisionsOf({ before, after }: Change, files: ChangedFile[]): Revision[] {
  before?.prefetch(files.filter(({ status }) => status !== "added").map(({ oldPath }) => oldPath));
  after.prefetch(files.filter(({ status }) => status !== "deleted").map(({ path }) => path));
  return files.map((file) => ({
    ...file,
    before: file.status === "added" ? undefined : textOf(before, file.oldPath),
    after: file.status === "deleted" ? undefined : textOf(after, file.path),
  }));
}

/** A violation by a file as a whole. */
export const violationOf = (file: string, message: string, text = ""): Violation => ({
  file,
  line: 1,
  column: 1,
  text,
  message,
});

/** What `build` writes. Nobody chose its size or its contents. */
export const isGenerated = (path: string): boolean => path.startsWith(".harness/");

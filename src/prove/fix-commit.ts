import type { Entry } from "../markdown/entries/entry.ts";
import { isMarkdown } from "../markdown/file-names.ts";
import { tryGit } from "../repo/git.ts";
import { type Repo, resolveCommit } from "../repo/repo.ts";
import type { RepoView } from "../repo/view.ts";
import { groupBy, remembered } from "../util/collections.ts";
import { commitNamed, hasHistory } from "./history.ts";

export interface FixCommit {
  commit: string;
  subject: string;
  /** The lesson names it, or it is the commit that added the lesson. */
  found: "named" | "added-with";
  /** The files that it changed, docs aside. */
  files: string[];
}

interface BlamedFile {
  lines: string[];
  /** The commit that wrote each line, by its number. */
  authors: Map<number, string>;
  /** The entries that each commit added. */
  addedBy: Map<string | undefined, Entry[]>;
}

const COMMIT_ID = /(?<![\w#.-])(?=[a-f]*\d)[\da-f]{7,40}(?![\w-])/g;
const BLAMES = /\b(?:introduced|caused|broken?|regress\w+|since)\b[^.;,]{0,20}$/i;
/** A commit that adds more lessons, or changes more files, is an import or a release and fixes no one thing. */
const MAX_LESSONS = 3;
const MAX_FILES = 30;

function describe(
  repo: Repo,
  commit: string,
  found: FixCommit["found"],
  holdsLessons: (path: string) => boolean,
): FixCommit | undefined {
  const { subject = "", files: changed = [] } = commitNamed(repo, commit) ?? {};
  const paths = changed.map(({ path }) => path);
  const files = paths.filter((path) => !isMarkdown(path));
  const isBulk = files.length > MAX_FILES || paths.filter(holdsLessons).length > MAX_LESSONS;
  return files.length && (found === "named" || !isBulk) ? { commit, subject, found, files } : undefined;
}

/** The commit ids in a lesson's lines, without those that it blames for the mistake. */
function idsIn(lines: string[]): string[] {
  return lines.flatMap((line) =>
    [...line.matchAll(COMMIT_ID)].flatMap(({ 0: id, index }) => (BLAMES.test(line.slice(0, index)) ? [] : id)),
  );
}

/** For each line number of a file, the commit that wrote it. */
function authorship(root: string, file: string): Map<number, string> {
  const blamed = tryGit(root, ["blame", "--porcelain", "--no-textconv", "-w", "--", file]) ?? "";
  const lines = [...blamed.matchAll(/^(?!0{40})([\da-f]{40,64}) \d+ (\d+)/gm)];
  return new Map(lines.map(([, commit = "", line]) => [Number(line), commit]));
}

/** Finds the commit that fixed a lesson's mistake. Many lessons share a file or a commit, so each is read once. */
export class FixCommits {
  readonly #view: RepoView;
  readonly #byFile: Map<string, Entry[]>;
  readonly #hasHistory: boolean;
  readonly #blamed = new Map<string, BlamedFile>();
  readonly #described = new Map<string, FixCommit | undefined>();

  constructor(view: RepoView, entries: readonly Entry[]) {
    this.#view = view;
    this.#byFile = groupBy(entries, ({ file }) => [file]);
    this.#hasHistory = hasHistory(view.repo);
  }

  #blame(file: string): BlamedFile {
    const authors = authorship(this.#view.repo.root, file);
    const addedBy = groupBy(this.#byFile.get(file) ?? [], ({ line }) => [authors.get(line)]);
    return { lines: (this.#view.read(file) ?? "").split("\n"), authors, addedBy };
  }

  /** Nothing unless the history at hand shows one. */
  #fixOf({ file, line, endLine }: Entry): FixCommit | undefined {
    if (!this.#hasHistory) return undefined;
    const { repo } = this.#view;
    const { lines, authors, addedBy } = remembered(this.#blamed, file, () => this.#blame(file));
    const named = idsIn(lines.slice(line - 1, endLine))
      .flatMap((id) => resolveCommit(repo, id) ?? [])
      .at(-1);
    const author = authors.get(line);
    const commit = named ?? ((addedBy.get(author) ?? []).length <= MAX_LESSONS ? author : undefined);
    if (!commit) return undefined;
    const found = named ? "named" : "added-with";
    return remembered(this.#described, `${commit} ${found}`, () =>
      describe(repo, commit, found, (path) => this.#byFile.has(path)),
    );
  }

  /** The fixes of those entries that have one, file by file. */
  among(entries: readonly Entry[]): Map<Entry, FixCommit> {
    const inOrder = [...groupBy(entries, ({ file }) => [file]).values()].flat();
    return new Map(
      inOrder.flatMap((entry) => {
        const fix = this.#fixOf(entry);
        return fix ? [[entry, fix] as const] : [];
      }),
    );
  }
}

import { posix } from "node:path";
import { isPartialClone, readObjects } from "../repo/blobs.ts";
import type { ChangedFile } from "../repo/change.ts";
import { git } from "../repo/git.ts";
import { readRawHead } from "../repo/raw-diff.ts";
import type { Repo } from "../repo/repo.ts";
import { commitView } from "../repo/stores.ts";
import { RepoView, type Stored } from "../repo/view.ts";
import type { JudgedChange } from "../specs/kind.ts";
import { FoundHits } from "../specs/syntax/found-hits.ts";
import { languageOf } from "../specs/syntax/languages/languages.ts";
import { groupBy, unique } from "../util/collections.ts";

/** A changed file, with the id of its content on each side that has one. */
interface Revised extends ChangedFile {
  before?: string;
  after?: string;
}

export interface Commit {
  id: string;
  parent: string;
  subject: string;
  message: string;
  files: Revised[];
}

/** A larger commit is an import, a reformatting or a move, and says nothing of everyday work. */
const MAX_FILES = 500;
const SUBMODULE = "160000";

/** Commits without a parent are left out: in a shallow clone, all files of the oldest one would look new. */
function readCommits(repo: Repo, selection: string[]): Commit[] {
  // Exact renames are found without reading any file.
  const diff = ["--raw", "--no-abbrev", "--find-renames=100%", "--no-relative", "--diff-merges=first-parent"];
  const fields = git(repo.root, [
    "log",
    "-z",
    "--no-show-signature",
    "--format=%H %P%n%B",
    ...diff,
    ...selection,
    "--",
  ]).split("\0");
  const commits: Commit[] = [];
  for (let at = 0; at < fields.length - 1; ) {
    const field = (fields[at++] as string).trimStart();
    if (field.startsWith(":")) {
      const { oldMode, mode, oldId: before, id: after, status } = readRawHead(field);
      const oldPath = fields[at++] as string;
      const path = status === "renamed" ? (fields[at++] as string) : oldPath;
      const sides = {
        before: status === "added" ? undefined : before,
        after: status === "deleted" ? undefined : after,
      };
      if (![oldMode, mode].includes(SUBMODULE)) commits.at(-1)?.files.push({ status, oldPath, path, ...sides });
    } else {
      const [ids = "", ...lines] = field.split("\n");
      const [id = "", parent = ""] = ids.split(" ");
      commits.push({ id, parent, subject: lines[0] ?? "", message: lines.join("\n").trim(), files: [] });
    }
  }
  return commits.filter(({ parent }) => parent);
}

/** A partial clone lacks the old files, and nothing is fetched. */
export const hasHistory = (repo: Repo): boolean => repo.gitDir !== undefined && !isPartialClone(repo);

export const commitNamed = (repo: Repo, id: string): Commit | undefined => readCommits(repo, ["-1", id])[0];

/** The latest commits that are no merges, newest first. */
export function recentCommits(repo: Repo, count: number): Commit[] {
  if (!count || !hasHistory(repo) || !repo.head) return [];
  return readCommits(repo, [`--max-count=${count}`, "--no-merges", "HEAD"]).filter(
    ({ files }) => files.length <= MAX_FILES,
  );
}

/** The commit that would undo this one. */
export function reversed(commit: Commit): Commit {
  const opposite = { added: "deleted", deleted: "added", modified: "modified", renamed: "renamed" } as const;
  const files = commit.files.map(({ status, path, oldPath, before, after }) => ({
    status: opposite[status],
    path: oldPath,
    oldPath: path,
    before: after,
    after: before,
  }));
  return { ...commit, id: commit.parent, parent: commit.id, files };
}

/** Commits as changes that rules can judge, at a cost of a few git processes for all of them together. */
export class History {
  readonly commits: Commit[];
  readonly today: RepoView;
  readonly found = new FoundHits();
  readonly #unread: Map<string, Revised[]>;
  readonly #blobs = new Map<string | undefined, Stored>();

  constructor(today: RepoView, commits: Commit[]) {
    this.commits = commits;
    this.today = today;
    this.#unread = groupBy(
      commits.flatMap(({ files }) => files),
      ({ path, oldPath }) => unique([path, oldPath].map((file) => posix.extname(file))),
    );
  }

  /** A rule that wants one file will want its like in the other commits, so all with its extension are read at once. */
  #blob(path: string, id?: string): Stored {
    const alike = this.#unread.get(posix.extname(path));
    if (!alike) return this.#blobs.get(id);
    this.#unread.delete(posix.extname(path));
    const ids = unique(alike.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()));
    // Large data is left until it is wanted. Large source files will be, and one by one each would cost a process.
    const blobs = readObjects(this.today.repo.root, ids, languageOf(path) ? Infinity : undefined);
    for (const [at, blob] of blobs.entries()) this.#blobs.set(ids[at], blob);
    return this.#blobs.get(id);
  }

  /** A file that the commit left alone, such as the tsconfig.json that resolves an import, is read as it is today. */
  #view(commit: string, ids: Map<string, string | undefined>): RepoView {
    const today = this.today;
    return new RepoView(today.repo, {
      name: "commit",
      list: (under) => {
        const whole = commitView(today.repo, commit);
        return under ? whole.under(under) : new Map(whole.listing);
      },
      read: (paths) => paths.map((path) => (ids.has(path) ? this.#blob(path, ids.get(path)) : today.stored(path))),
      ignored: (paths) => today.ignored(paths),
    });
  }

  changeOf({ id, parent, message, files }: Commit): JudgedChange {
    const absent = files.flatMap(({ path, oldPath }) => [path, oldPath]).map((path) => [path, undefined] as const);
    return {
      base: parent,
      head: id,
      before: this.#view(
        parent,
        new Map([...absent, ...files.map(({ oldPath, before }) => [oldPath, before] as const)]),
      ),
      after: this.#view(id, new Map([...absent, ...files.map(({ path, after }) => [path, after] as const)])),
      files,
      messages: [message],
      committed: true,
      found: this.found,
    };
  }

  /** What the files that pass a test held before these commits changed them. */
  *oldVersions(wanted: (path: string) => boolean): Generator<Buffer> {
    for (const { oldPath, before } of this.commits.flatMap(({ files }) => files)) {
      const blob = before && wanted(oldPath) && this.#blob(oldPath, before);
      if (blob instanceof Buffer) yield blob;
    }
  }
}

/** Why the history at hand may be too little to go by. */
export function historyNotes(repo: Repo): string[] {
  if (!repo.gitDir) return ["This is no git repository, so no commits were replayed."];
  if (!hasHistory(repo)) return ["This is a partial clone, which lacks the old files, so no commits were replayed."];
  const isShallow = git(repo.root, ["rev-parse", "--is-shallow-repository"]).trim() === "true";
  return isShallow
    ? ["This clone is shallow, so only the commits that it holds were replayed. `git fetch --deepen 200` gets more."]
    : [];
}

import { isAmending } from "./committing.ts";
import { HarnessError } from "./errors.ts";
import { git, records, tryGit } from "./git.ts";
import { inertDiff } from "./inert.ts";
import { findMoves } from "./moves.ts";
import { type FileStatus, readRawHead } from "./raw-diff.ts";
import { type Repo, requireGit, resolveCommit } from "./repo.ts";
import { commitView, commitViewBeside, indexView, listedAs, workTreeView } from "./stores.ts";
import type { Listed, RepoView } from "./view.ts";

export interface ChangedFile {
  path: string;
  status: FileStatus;
  /** Its path before the change; differs from `path` only for a rename. */
  oldPath: string;
  /** A rename inferred from the file's name, or from content that is not its alone. */
  isGuess?: boolean;
}

export interface Change {
  /** The commit that the change starts from. Absent, with `before`, until the first commit. */
  base?: string;
  before?: RepoView;
  after: RepoView;
  files: ChangedFile[];
}

/** With neither: the work tree, untracked files included, against HEAD. */
export interface ChangeScope {
  staged?: boolean;
  base?: string;
}

export const addedFile = (path: string): ChangedFile => ({ path, status: "added", oldPath: path });

function mergeBase(repo: Repo, name: string): string {
  const commit = resolveCommit(repo, name);
  const base = commit && tryGit(repo.root, ["merge-base", commit, "HEAD"]);
  if (base) return base;
  const cause = commit ? `HEAD shares no history with ${name}` : `git does not know ${name}`;
  throw new HarnessError(`--base: ${cause}. Check the name, or fetch it with its history (in CI: fetch-depth 0).`);
}

/** The files that `git diff` reports for these arguments, with renames, and what their old paths held. */
function readDiff(repo: Repo, args: string[]): { files: ChangedFile[]; held: Map<string, Listed> } {
  const fields = inertDiff(repo, ["--raw", "--no-abbrev", ...args]);
  const files: ChangedFile[] = [];
  const held = new Map<string, Listed>();
  for (let at = 0; at < fields.length; ) {
    const { oldMode, oldId, status } = readRawHead(fields[at++] as string);
    const oldPath = fields[at++] as string;
    files.push({ status, oldPath, path: status === "renamed" ? (fields[at++] as string) : oldPath });
    if (Number(oldMode)) held.set(oldPath, listedAs(oldMode, oldId));
  }
  return { files, held };
}

export const diffFiles = (repo: Repo, args: string[]): ChangedFile[] => readDiff(repo, args).files;

/** A repository nested in this one is listed with a final slash, and is none of its files. */
export function untrackedFiles(repo: Repo): string[] {
  const listed = records(git(repo.root, ["ls-files", "-z", "--others", "--exclude-standard"]));
  return listed.filter((path) => !path.endsWith("/"));
}

/** Adds new files to a list of changes. Git sees one that was moved but not staged as deleted, so the two are paired again. */
export function withNewFiles(files: ChangedFile[], added: string[], before: RepoView, after: RepoView): ChangedFile[] {
  const deleted = files.filter(({ status }) => status === "deleted").map(({ path }) => path);
  const moves = findMoves(deleted, added, before, after);
  const moved = new Set([...moves.values()].map(({ oldPath }) => oldPath));
  const arrived = added.map((path): ChangedFile => {
    const move = moves.get(path);
    return move ? { path, status: "renamed", ...move } : addedFile(path);
  });
  return [...files.filter(({ path }) => !moved.has(path)), ...arrived];
}

/** How the index or the work tree differs from a commit. */
export function changeFrom(base: string, after: RepoView): Change {
  const { repo } = after;
  if (after.source === "index") {
    const { files, held } = readDiff(repo, ["--cached", base]);
    const differing = files.map(({ path }) => path);
    return { base, before: commitViewBeside(after, base, differing, held), after, files };
  }
  const before = commitView(repo, base);
  return { base, before, after, files: withNewFiles(diffFiles(repo, [base]), untrackedFiles(repo), before, after) };
}

/** A commit that is being amended is judged whole, from its parent. */
export function baseOf(repo: Repo, scope: ChangeScope): string | undefined {
  if (scope.base) return mergeBase(repo, scope.base);
  if (!(scope.staged && isAmending(repo))) return repo.head;
  // The first commit has no parent. Nor has a shallow clone's, whose files are by no means all new.
  const isShallow = () => tryGit(repo.root, ["rev-parse", "--is-shallow-repository"]) === "true";
  return resolveCommit(repo, "HEAD^") ?? (isShallow() ? repo.head : undefined);
}

export function openChange(repo: Repo, scope: ChangeScope = {}): Change {
  requireGit(repo, "Judging a change");
  const after = scope.staged ? indexView(repo) : workTreeView(repo);
  const base = baseOf(repo, scope);
  return base ? changeFrom(base, after) : { after, files: after.files.map(addedFile) };
}

import { HarnessError } from "./errors.ts";
import { git, records, tryGit } from "./git.ts";
import { type Repo, requireGit, resolveCommit } from "./repo.ts";
import { commitView, indexView, workTreeView } from "./stores.ts";
import type { RepoView } from "./view.ts";

export interface ChangedFile {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** Its path before the change; differs from `path` only for a rename. */
  oldPath: string;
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

const STATUS: Record<string, ChangedFile["status"]> = { A: "added", D: "deleted", R: "renamed" };

export const addedFile = (path: string): ChangedFile => ({ path, status: "added", oldPath: path });

function mergeBase(repo: Repo, name: string): string {
  const commit = resolveCommit(repo, name);
  const base = commit && tryGit(repo.root, ["merge-base", commit, "HEAD"]);
  if (base) return base;
  const cause = commit ? `HEAD shares no history with ${name}` : `git does not know ${name}`;
  throw new HarnessError(`--base: ${cause}. Check the name, or fetch it with its history (in CI: fetch-depth 0).`);
}

/** The files that `git diff` reports for these arguments, with renames. */
export function diffFiles(repo: Repo, args: string[]): ChangedFile[] {
  const fields = records(
    git(repo.root, ["diff", "--name-status", "-z", "--find-renames", "--no-ext-diff", ...args, "--"]),
  );
  const files: ChangedFile[] = [];
  for (let at = 0; at < fields.length; ) {
    const status = STATUS[fields[at++]?.[0] ?? ""] ?? "modified";
    const oldPath = fields[at++] as string;
    files.push({ status, oldPath, path: status === "renamed" ? (fields[at++] as string) : oldPath });
  }
  return files;
}

export function openChange(repo: Repo, scope: ChangeScope = {}): Change {
  requireGit(repo, "Judging a change");
  const after = scope.staged ? indexView(repo) : workTreeView(repo);
  const base = scope.base ? mergeBase(repo, scope.base) : resolveCommit(repo, "HEAD");
  if (!base) return { after, files: after.files.map(addedFile) };
  const files = diffFiles(repo, scope.staged ? ["--cached", base] : [base]);
  const untracked = scope.staged ? [] : records(git(repo.root, ["ls-files", "-z", "--others", "--exclude-standard"]));
  return { base, before: commitView(repo, base), after, files: [...files, ...untracked.map(addedFile)] };
}

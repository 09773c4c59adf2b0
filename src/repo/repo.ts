import fs from "node:fs";
import path from "node:path";
import { ancestorsOf } from "../util/files.ts";
import { HarnessError } from "./errors.ts";
import { spawnGit, tryGit } from "./git.ts";

export interface Repo {
  /** Absolute, with symlinks resolved. */
  root: string;
  /** Absent in a folder that git does not manage. */
  gitDir?: string;
  /** Local state: the cache, counts and verdicts. Absent without git, where nothing is kept. */
  stateDir?: string;
  /**
   * The commit that was checked out when the repository was found; absent until the first commit. After a step that may
   * commit, ask `resolveCommit`.
   */
  head?: string;
}

function rootWithoutGit(start: string): string {
  const ancestors = ancestorsOf(start);
  const holding = (name: string) => ancestors.filter((folder) => fs.existsSync(path.join(folder, name)));
  // Instruction files nest, so the outermost one marks the root.
  return holding("harness-spec.json")[0] ?? holding("AGENTS.md").at(-1) ?? holding("CLAUDE.md").at(-1) ?? start;
}

/** Git's root, its own folder and any commit at HEAD; nothing where there is no repository, or no git. */
function askGit(cwd: string): string[] {
  const asked = ["rev-parse", "--show-toplevel", "--absolute-git-dir", "--quiet", "--verify", "HEAD^{commit}"];
  const { stdout, stderr, error } = spawnGit(cwd, asked, { env: { LC_ALL: "C" } });
  const answers = stdout?.toString().split("\n") ?? [];
  // Git fails on the last question alone before the first commit, or if that at HEAD is damaged.
  if (answers[1]) return answers;
  if (error || stderr.includes("not a git repository (or any")) return [];
  const cause = stderr
    .toString()
    .replace(/^fatal: /, "")
    .replace(/\s*\n\s*(?=To )/, ". ")
    .replace(/\s+/g, " ");
  throw new HarnessError(`git cannot open this repository: ${cause.trim()}`);
}

export function findRepo(cwd: string = process.cwd()): Repo {
  if (!fs.existsSync(cwd)) throw new HarnessError(`${cwd} does not exist. Run this inside your project.`);
  const [root, gitDir, head] = askGit(cwd);
  if (!root || !gitDir) return { root: rootWithoutGit(fs.realpathSync(cwd)) };
  return { root: path.resolve(root), gitDir, stateDir: path.join(gitDir, "harness-spec"), head: head || undefined };
}

export function requireGit(repo: Repo, what: string): void {
  if (repo.gitDir) return;
  const fix = spawnGit(repo.root, ["--version"]).error ? "Install git, or put it on the PATH" : "Run `git init` first";
  throw new HarnessError(`${what} needs a git repository. ${fix}.`);
}

/** The commit that a name stands for; nothing for an unknown name, or for HEAD before the first commit. */
export function resolveCommit(repo: Repo, name: string): string | undefined {
  return tryGit(repo.root, ["rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`]);
}

/** The path from the root of a folder in the repository; "" for the root itself. */
export const folderOf = ({ root }: Repo, cwd: string = process.cwd()): string =>
  path.relative(root, fs.realpathSync(cwd)).replaceAll(path.sep, "/");

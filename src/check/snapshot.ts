import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { untrackedFiles } from "../repo/change.ts";
import { git, NO_HOOKS } from "../repo/git.ts";
import type { Repo } from "../repo/repo.ts";

const LARGEST_STORED = 5 * 2 ** 20;

/** An index to write to in place of the user's. It keeps their file's date, by which git tells what to read again. */
function copyIndex(repo: Repo, copy: string): void {
  const index = path.join(repo.gitDir ?? "", "index");
  const stats = fs.statSync(index, { throwIfNoEntry: false });
  if (!stats) return;
  fs.copyFileSync(index, copy);
  fs.utimesSync(copy, stats.atime, Math.floor(stats.mtimeMs / 1000));
}

/**
 * The work tree as a git tree, untracked files included. Equal contents give an equal id, committed or not.
 * A large untracked file is stored as its size and date, so that a data set is never copied into `.git`.
 */
export function snapshot(repo: Repo): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "harness-spec-index-"));
  const env = { ...NO_HOOKS, GIT_INDEX_FILE: path.join(folder, "index") };
  const run = (args: string[], input?: string) => git(repo.root, args, { env, input }).trim();
  try {
    copyIndex(repo, env.GIT_INDEX_FILE);
    run(["add", "--update"]);
    let small = "";
    for (const file of untrackedFiles(repo)) {
      const stats = fs.lstatSync(path.join(repo.root, file), { throwIfNoEntry: false });
      if (stats && stats.size > LARGEST_STORED) {
        const standIn = run(["hash-object", "-w", "--stdin"], `\0${stats.size} ${stats.mtimeMs}`);
        run(["update-index", "--add", "--cacheinfo", "100644", standIn, file]);
      } else if (stats) small += `${file}\0`;
    }
    if (small) run(["update-index", "--add", "--remove", "-z", "--stdin"], small);
    return run(["write-tree"]);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

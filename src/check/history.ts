import fs from "node:fs";
import path from "node:path";
import { HarnessError } from "../repo/errors.ts";
import { git, records } from "../repo/git.ts";
import type { Repo } from "../repo/repo.ts";
import { decode } from "../repo/view.ts";

const SCISSORS = /^. -{24} >8 -{24}/m;

/** The messages of the commits that HEAD has and `bases` lack. */
export function messagesSince(repo: Repo, bases: string[]): string[] {
  const range = ["HEAD", ...bases.map((base) => `^${base}`)];
  return records(git(repo.root, ["log", "-z", "--no-show-signature", "--format=%B", ...range, "--"]));
}

/** The message that git is about to commit, without its comments or the diff of `commit --verbose`. */
export function readMessageFile(file: string): string {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new HarnessError(`--message-file: ${file} is not a file. Pass the path that git gives the commit-msg hook.`);
  }
  const [message = ""] = decode(fs.readFileSync(file)).split(SCISSORS);
  return message
    .split(/\r?\n/)
    .filter((line) => !/^#(\s|$)/.test(line))
    .join("\n")
    .trim();
}

/** The other side of a merge that is not yet committed. */
export function mergeHeads(repo: Repo): string[] {
  const file = path.join(repo.gitDir ?? "", "MERGE_HEAD");
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8").trim().split(/\s+/) : [];
}

import { spawnSync } from "node:child_process";
import path from "node:path";
import { HarnessError } from "./errors.ts";

interface GitOptions {
  input?: string;
  env?: NodeJS.ProcessEnv;
  /** Exit codes that are an answer, not a failure. */
  accept?: number[];
}

// A repository's config can name a program for this setting, and reading must run nothing that it defines.
const INERT = ["-c", "core.fsmonitor=false"];

/** For commands that write an index, as even `git diff` may: that would start the post-index-change hook. */
export const NO_HOOKS = {
  GIT_CONFIG_PARAMETERS: `${process.env.GIT_CONFIG_PARAMETERS ?? ""} 'core.hooksPath=/dev/null'`.trim(),
};

/** Hooks inherit `GIT_DIR`, and with that alone git takes whichever folder it runs in for the root. */
function location({ GIT_DIR, GIT_WORK_TREE } = process.env): NodeJS.ProcessEnv {
  if (!GIT_DIR || !GIT_WORK_TREE) return { GIT_DIR: undefined, GIT_WORK_TREE: undefined };
  return { GIT_DIR: path.resolve(GIT_DIR), GIT_WORK_TREE: path.resolve(GIT_WORK_TREE) };
}

export function spawnGit(cwd: string, args: string[], { input, env: extra }: GitOptions = {}) {
  const env = { ...process.env, ...location(), ...extra, GIT_OPTIONAL_LOCKS: "0" };
  return spawnSync("git", [...INERT, ...args], { cwd, env, input, maxBuffer: 2 ** 31 });
}

function gitBytes(cwd: string, args: string[], { accept = [0], ...options }: GitOptions = {}): Buffer {
  const { status, stdout, stderr, error } = spawnGit(cwd, args, options);
  if (status !== null && accept.includes(status)) return stdout;
  throw new HarnessError(`git ${args[0]} failed: ${stderr?.toString().trim().split("\n")[0] || error?.message}`);
}

export function git(cwd: string, args: string[], options?: GitOptions): string {
  return gitBytes(cwd, args, options).toString();
}

/** Git's answer without its final newline, or nothing when it has none. */
export function tryGit(cwd: string, args: string[]): string | undefined {
  const { status, stdout } = spawnGit(cwd, args);
  return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}

/** The records of a `-z` listing. */
export function records(output: string): string[] {
  return output ? output.slice(0, -1).split("\0") : [];
}

/** Reads many objects in one process. A name is an object id, `REV:path` or `:0:path`. */
export function readBlobs(cwd: string, names: string[]): (Buffer | undefined)[] {
  if (!names.length) return [];
  const output = gitBytes(cwd, ["cat-file", "--batch"], { input: `${names.join("\n")}\n` });
  let at = 0;
  return names.map(() => {
    const lineEnd = output.indexOf(10, at);
    const header = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString("utf8", at, lineEnd));
    at = lineEnd + 1;
    if (!header) return undefined;
    const body = output.subarray(at, at + Number(header[2]));
    at += body.length + 1;
    return header[1] === "blob" ? body : undefined;
  });
}

/** What `git grep` prints for these files of HEAD. This starts git, so ask only when a call needs it. */
export function grepHead(root: string, flags: string[], pathspecs: string[]): string {
  // Loading this module takes milliseconds, which most calls need not pay.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const args = ["-c", "core.fsmonitor=false", "grep", "-E", ...flags, "HEAD", "--", ...pathspecs];
  return spawnSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 26 }).stdout ?? "";
}

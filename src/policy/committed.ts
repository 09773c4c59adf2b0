/** Whether HEAD has a spec at this path from the root, or below it. Starts git, so ask only about `specs/`. */
export function holdsCommittedSpec(root: string, path: string): boolean {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  // The first two matches of a spec are the line that opens its frontmatter and, before that closes, `rule:`.
  const search = ["grep", "-z", "-n", "-i", "-E", "-e", "^.{0,3}(---|\\+\\+\\+)\\s*$", "-e", "^[\"']?rule[\"']? *[:=]"];
  const args = ["-c", "core.fsmonitor=false", "--literal-pathspecs", ...search, "--no-color", "HEAD", "--", path];
  const { stdout } = spawnSync("git", args, { cwd: root, encoding: "utf8", timeout: 5000, maxBuffer: 2 ** 26 });
  const matches = (stdout ?? "").split("\n").map((line) => line.split("\0"));
  return matches.some(([file = "", line], index) => {
    const [nextFile, , nextText = ""] = matches[index + 1] ?? [];
    return /\.md$/i.test(file) && line === "1" && nextFile === file && /rule/i.test(nextText);
  });
}

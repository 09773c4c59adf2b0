const FENCE = "^.{0,3}(---|\\+\\+\\+)[[:space:]]*$";
const RULE_KEY = "^[\"']?rule[\"']? *[:=]";

/** The specs that HEAD has, as paths from the root. This starts git, so ask only when a call changes `specs/`. */
export function committedSpecs(root: string): string[] {
  // Loading this module takes milliseconds, which most calls need not pay.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const search = [
    "grep",
    "-z",
    "-n",
    "--no-color",
    "--no-column",
    "-E",
    "-e",
    FENCE,
    "-e",
    RULE_KEY,
    "HEAD",
    "--",
    "specs",
  ];
  const options = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 26 } as const;
  const { stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", ...search], options);
  const matches = (stdout ?? "").split("\n").map((line) => line.split("\0"));
  // In a spec, the match after the fence on line 1 is `rule:`, not the closing fence.
  return matches.flatMap(([file = "", line, text = ""], index) => {
    const [nextFile, , nextText = ""] = matches[index + 1] ?? [];
    const isSpec = line === "1" && !text.includes("rule") && nextFile === file && nextText.includes("rule");
    return isSpec && /\.md$/i.test(file) ? [file.slice("HEAD:".length).normalize("NFC")] : [];
  });
}

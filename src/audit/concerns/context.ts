import { heaviestStartup } from "../../lint/startup.ts";
import { budgetOf } from "../../model/budget.ts";
import { type Evidence, findingsOf, isBrokenReference, lintCommand } from "../evidence.ts";
import { type Assessment, count, gapIf } from "../report.ts";

export function context(evidence: Evidence): Assessment {
  const { model, routes, docs, findings, wiring } = evidence;
  const { lines, tokens } = heaviestStartup(model);
  const budget = budgetOf(model.config);
  const entryFiles = new Set(
    docs.filter(({ role, entries }) => entries.length && role !== "instructions").map(({ path }) => path),
  );
  const broken = findings.filter((finding) => isBrokenReference(finding) && !entryFiles.has(finding.file));
  const unrouted = findingsOf(evidence, "unrouted-doc", "unrouted-entries");
  const reached = [...routes.cold.keys()].filter((path) => routes.reached.has(path)).length;
  const unloaded = findingsOf(evidence, "runner-limit", "hidden-instructions", "unreadable-doc", "invalid-frontmatter");
  const isKept = wiring.runs("git hooks", "lint") || wiring.runs("CI", "lint");
  return {
    evidence: [
      `${count(model.hotPath.length, "doc")} on the hot path; a start loads ${lines} of ${budget.lines} lines, about ${tokens} of ${budget.tokens} tokens.`,
      `${count(broken.length, "broken reference")} in ${count(docs.length - entryFiles.size, "doc")}.`,
      `Routes reach ${reached} of ${count(routes.cold.size, "cold doc")}.`,
    ],
    gaps: [
      ...gapIf(!model.hotPath.length, "No instruction file tells agents anything.", "harness-spec init"),
      ...gapIf(broken.length, `Agents are sent to ${count(broken.length, "missing target")}.`, lintCommand(broken)),
      ...gapIf(
        unrouted.length,
        `No route reaches ${count(unrouted.length, "file or folder", "files or folders")}.`,
        lintCommand(unrouted),
      ),
      ...gapIf(findingsOf(evidence, "hot-path-budget").length, "The hot path is over its budget.", "harness-spec lint"),
      ...gapIf(unloaded.length, `${count(unloaded.length, "doc")} will not load as written.`, "harness-spec lint"),
      ...gapIf(model.hotPath.length && !isKept, "Neither a git hook nor CI runs lint.", "harness-spec init"),
    ],
  };
}

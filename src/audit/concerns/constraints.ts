import { commandFor, constrains } from "../enforcement.ts";
import { type Evidence, findingsOf } from "../evidence.ts";
import { type Assessment, count, type Gap, gapIf } from "../report.ts";
import type { Wiring } from "../wiring.ts";

export const INSTALL_COMMAND = "npm install --global PATH_OR_URL_OF_HARNESS_SPEC";

function gitHookGap({ git }: Wiring): Gap {
  const isDormant = git?.activate && git.hooks.some(({ wired, active }) => wired && !active);
  return isDormant
    ? { text: "The git hooks are written, but this clone does not run them.", command: git.activate as string }
    : { text: "No git hook runs check, so rules over changes do not stop a commit.", command: "harness-spec init" };
}

export function constraints(evidence: Evidence): Assessment {
  const { wiring, enforcement, prohibitions, model } = evidence;
  const rules = evidence.rules.filter(constrains);
  const enforced = enforcement.rows.filter(({ cells }) => Object.values(cells).includes("enforced"));
  const working = wiring.runners.filter(({ fault }) => !fault);
  const unbuilt = working.length ? rules.filter(({ id }) => !wiring.built.has(id)) : [];
  const overChanges = rules.some((rule) => commandFor(rule) === "check");
  const enforceable = prohibitions.filter(({ state }) => state === "enforceable");
  const prose = prohibitions.filter(({ state }) => state !== "enforced");
  const invalid = findingsOf(evidence, "invalid-spec");
  const needsCli = working.length && !wiring.hasCli && rules.some(commandFor);
  return {
    evidence: [
      `${enforced.length} of ${count(rules.length, "rule")} enforced somewhere; ${count(prose.length, "prohibition")} only in prose.`,
      ...working.map(
        ({ runner }) => `${runner.title}'s registered hook refused \`${wiring.probe}\` and a write to the guard.`,
      ),
    ],
    gaps: [
      ...gapIf(
        !wiring.runners.length && !model.config.runners,
        "No agent is guarded: no runner is set up.",
        "harness-spec init",
      ),
      ...wiring.runners.flatMap(({ runner, fault }) =>
        gapIf(fault, `${runner.title} is not guarded. ${fault}`, "harness-spec build"),
      ),
      ...working.flatMap(({ runner, isCurrent }) =>
        gapIf(!isCurrent, `${runner.hooksFile} is out of date.`, "harness-spec build"),
      ),
      ...gapIf(
        invalid.length,
        `${count(invalid.length, "fault")} in specs, which enforce nothing until mended.`,
        "harness-spec lint",
      ),
      ...gapIf(
        unbuilt.length,
        `The guard lacks today's version of ${count(unbuilt.length, "rule")}.`,
        "harness-spec build",
      ),
      ...gapIf(
        needsCli,
        "The guard cannot find the CLI, so nothing is checked after an edit or at a stop.",
        INSTALL_COMMAND,
      ),
      ...(overChanges && !wiring.runs("git hooks", "check") ? [gitHookGap(wiring)] : []),
      ...gapIf(
        overChanges && !wiring.runs("CI", "check"),
        "CI does not run check, so a skipped hook goes unnoticed.",
        "harness-spec init",
      ),
      ...gapIf(
        enforceable.length,
        `${count(enforceable.length, "prohibition")} could be enforced.`,
        "harness-spec graduate --all",
      ),
    ],
  };
}

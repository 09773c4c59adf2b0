import { AGENTS_FILE } from "../../build/instructions/agents-block.ts";
import type { Model } from "../../model/model.ts";
import type { StarterChecks } from "../../prove/proof.ts";
import type { Rule } from "../../specs/kind.ts";
import { stepsOf } from "../../specs/verify/verify.ts";
import { VERIFY_SPEC, verifySpec } from "./starter-files.ts";
import { surveyToolchains } from "./toolchains.ts";

/** What `init` vouches for in the `verify` spec that it writes. Nothing if that is not among the rules. */
export function starterChecksAmong(rules: readonly Rule[], { view, hotPath }: Model): StarterChecks | undefined {
  const rule = rules.find(({ file }) => file === VERIFY_SPEC);
  if (!rule) return undefined;
  // `init` may have written AGENTS.md only after its survey.
  const surveys = [hotPath, hotPath.filter(({ path }) => path !== AGENTS_FILE)];
  const found = surveys.flatMap((instructions) => surveyToolchains(view, instructions).checks);
  const steps = stepsOf([rule]).map(({ command }) => command);
  const isUnedited = steps.every((step) => found.includes(step)) && view.read(VERIFY_SPEC) === verifySpec(steps);
  return { file: VERIFY_SPEC, found, isUnedited };
}

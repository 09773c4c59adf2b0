import type { StepResult } from "./last.ts";

/** What became of a step, as words that follow its command. */
export function outcomeOf({ status, exitCode, seconds }: StepResult): string {
  return {
    passed: `passed in ${seconds} s`,
    failed: exitCode === null ? "failed" : `failed with exit code ${exitCode}`,
    "timed-out": `was stopped at its time limit, after ${seconds} s`,
    "no-tests": "ran no test, which is not a pass",
    refused: "was not run, because a rule forbids it",
    skipped: "was not run",
  }[status];
}

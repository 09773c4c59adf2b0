import { guardedProject, spec } from "../../support/guarded.ts";

export const COMMAND_ADVICE = "Folders come from the scaffold script.";
export const PATH_ADVICE = "Raw data is fetched and never edited.";
export const REMINDER = "Amounts here are whole cents.";
export const CODE_ADVICE = "Send it through the logger.";
export const INSTRUCTION = "The mascot is a heron.";

/** A project with all seven runners built into it. */
export function liveProject(files = {}, options = {}) {
  return guardedProject(
    {
      "AGENTS.md": `# Project\n\n${INSTRUCTION}\n`,
      "data/raw.csv": "a\n",
      "sub/keep.txt": "",
      "specs/no-mkdir.md": spec("rule: command\ndeny: [mkdir]", "No new folders", COMMAND_ADVICE),
      "specs/raw-data.md": spec('rule: path\nwrite: ["data/**"]', "Data is read-only", PATH_ADVICE),
      ...files,
    },
    { installed: true, ...options },
  );
}

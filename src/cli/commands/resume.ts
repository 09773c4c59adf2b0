import { resume } from "../../recovery/resume.ts";
import { resumeText } from "../../recovery/resume-text.ts";
import { findRepo } from "../../repo/repo.ts";
import type { Command } from "../command.ts";
import { print, printable, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";

export const command: Command = {
  flags: {},
  async run({ format }) {
    const state = await withProgress("Reading", () => resume(findRepo()));
    if (format === "json") printJson(state);
    else print(printable(resumeText(state)));
    return 0;
  },
};

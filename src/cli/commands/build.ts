import { build } from "../../build/build.ts";
import { findRepo } from "../../repo/repo.ts";
import type { Command } from "../command.ts";
import { print, printJson } from "../output.ts";
import { listWrites, summarizeWrites } from "../report/writes.ts";

export const command: Command<{ check: boolean; remove: boolean }> = {
  flags: {
    check: { type: "boolean", help: "Write nothing, and fail if a build would change a file" },
    remove: { type: "boolean", help: "Take out everything that harness-spec generated" },
  },
  async run({ flags, format }) {
    const { writes, ...plan } = await build(findRepo(), flags);
    if (format === "json") printJson({ ...plan, files: summarizeWrites(writes) });
    else
      print(
        [listWrites(writes), ...plan.findings.map((f) => `${f.file}:${f.line}: ${f.message}`), ...plan.notes].join(
          "\n",
        ),
      );
    return plan.findings.some(({ severity }) => severity === "error") || (flags.check && writes.length) ? 1 : 0;
  },
};

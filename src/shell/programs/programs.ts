import type { Programs } from "../program.ts";

export const programs: Programs = {
  "touch mkdir tee": { flags: "", act: (call) => call.write(call.operands) },
  cat: { flags: "", act: (call) => call.read(call.operands) },
  rm: { flags: "-R -r --recursive", act: (call) => call.delete(call.operands, call.has("--recursive")) },
  git: { flags: "-C=@", subcommands: { push: { flags: "-f --force" } } },
};

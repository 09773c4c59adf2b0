/** Loaded after a change of flags, Node's own modules would miss their precompiled code. */
const BUILT_INS = ["node:child_process", "node:crypto", "node:zlib"];

/** Reading prose takes hundreds of large regular expressions, each used only a few times. V8 would compile each twice. */
const COMPILE_REGEXPS_ONCE = "--no-regexp-tier-up";

/** Node 20 optimises the parser sooner than a run is long enough to repay. Later versions lack this flag. */
const LATER_OPTIMISING = process.version.startsWith("v20.") ? " --interrupt-budget=500000" : "";

export function tuneV8ForProse(): void {
  for (const name of BUILT_INS) process.getBuiltinModule(name);
  process.getBuiltinModule("node:v8").setFlagsFromString(COMPILE_REGEXPS_ONCE + LATER_OPTIMISING);
}

/** Loaded after a change of flags, Node's own modules would miss their precompiled code. */
const BUILT_INS = ["node:child_process", "node:crypto", "node:zlib"];

/**
 * Reading prose takes hundreds of large regular expressions, each used only a few times. V8 would compile each twice and
 * optimise it, which in a typical repository takes longer than all the rest of the work.
 */
export function compileRegExpsQuickly(): void {
  for (const name of BUILT_INS) process.getBuiltinModule(name);
  process.getBuiltinModule("node:v8").setFlagsFromString("--no-regexp-tier-up --no-regexp-optimization");
}

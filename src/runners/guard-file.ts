export const GUARD_FILE = ".harness/guard.cjs";

import vm from "node:vm";

/** Throws if synchronous work takes too long. Most runners make the call when its hook times out. */
export function within<Result>(seconds: number, work: () => Result): Result {
  Object.assign(globalThis, { timedWork: work });
  return vm.runInThisContext("timedWork()", { timeout: seconds * 1000, displayErrors: false });
}

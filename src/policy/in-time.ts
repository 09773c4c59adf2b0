import vm from "node:vm";

const WORK = Symbol.for("harness-spec.work");

/** The result of synchronous work, or nothing if it is cut short. This stops even a regular expression. */
export function inTime<Result extends object>(seconds: number, work: () => Result): Result | undefined {
  Reflect.set(globalThis, WORK, work);
  try {
    const options = { timeout: Math.ceil(seconds * 1000), displayErrors: false };
    return vm.runInThisContext(`globalThis[Symbol.for("${WORK.description}")]()`, options);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return undefined;
  } finally {
    Reflect.deleteProperty(globalThis, WORK);
  }
}

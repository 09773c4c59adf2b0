import vm from "node:vm";
import type { Place, ToolCall } from "../shell/effects.ts";
import { LIMITS, OverLimit } from "../shell/limits.ts";
import { judge, judgeEffects, type Verdict } from "./judge.ts";
import type { PolicyRule } from "./rules.ts";

/** As `judge`, but a call that takes too long is refused. Most runners make the call when its hook times out. */
export function judgeInTime(
  call: ToolCall,
  rules: readonly PolicyRule[],
  place: Place,
  seconds: number = LIMITS["seconds of work"],
): Verdict {
  const work = Symbol.for("harness-spec.judge");
  Reflect.set(globalThis, work, () => judge(call, rules, place));
  try {
    const options = { timeout: seconds * 1000, displayErrors: false };
    return vm.runInThisContext(`globalThis[Symbol.for("${work.description}")]()`, options);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return judgeEffects([{ kind: "over-limit", source: new OverLimit("seconds of work").message }], [], place);
  } finally {
    Reflect.deleteProperty(globalThis, work);
  }
}

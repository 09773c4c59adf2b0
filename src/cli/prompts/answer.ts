import { isCancel } from "@clack/prompts";
import { HarnessError } from "../../repo/errors.ts";

/** What the person answered. Cancelling ends the command. */
export async function answer<Value>(prompt: Promise<Value>): Promise<Exclude<Value, symbol>> {
  const value = await prompt;
  if (isCancel(value)) throw new HarnessError("Cancelled. Nothing was written.");
  return value as Exclude<Value, symbol>;
}

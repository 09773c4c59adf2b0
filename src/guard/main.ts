import path from "node:path";
import { HOOK_EVENTS, type HookAnswer, type Payload } from "../runners/protocol.ts";
import { protocols, type RunnerName } from "../runners/protocols.ts";
import { callerOf } from "./caller.ts";
import { failed, respond, unreadable } from "./respond.ts";
import { printJson, readPayload } from "./stdio.ts";

/** `node .harness/guard.cjs RUNNER EVENT`. It exits 0 and answers in JSON: most runners take a crash for a yes. */
async function main(registeredFor: string, eventName: string | undefined): Promise<number> {
  const event = HOOK_EVENTS.find((name) => name === eventName);
  if (!event || !Object.hasOwn(protocols, registeredFor)) {
    console.error("harness-spec: the guard was started without a runner and an event. Run `harness-spec build`.");
    return 2;
  }
  const root = path.dirname(import.meta.dirname);
  let payload: Payload = {};
  let answer: HookAnswer | undefined;
  try {
    payload = readPayload();
  } catch (error) {
    answer = unreadable(event, error);
  }
  const { name, hasOwnHook } = callerOf(registeredFor as RunnerName, payload, root);
  const protocol = protocols[name];
  if (hasOwnHook) answer = {};
  answer ??= await respond(event, protocol, protocol.read(payload), root).catch((error) => failed(event, error));
  const output = protocol.write(answer, event);
  if (output) printJson(output);
  return 0;
}

// Exits at once, so that a CLI which outstays its time cannot hold the hook open.
main(process.argv[2] ?? "", process.argv[3]).then(process.exit);

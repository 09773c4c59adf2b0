import type { HookAnswer, HookEvent, HookRequest, Protocol } from "../runners/protocol.ts";
import { type RequestedCall, readCall } from "../runners/tools.ts";
import { atStart, atStop } from "./session.ts";
import { situationOf } from "./situation.ts";
import { paragraphs } from "./text.ts";
import { afterCall, beforeCall, damageMessage } from "./tool-call.ts";

/** A call that cannot be judged is refused. At any other moment the agent goes on, and the person is told. */
function fault(event: HookEvent, message: string): HookAnswer {
  return event === "before" ? { deny: message } : { notice: message };
}

export function unreadable(event: HookEvent, error: unknown): HookAnswer {
  return fault(
    event,
    `harness-spec cannot read the hook's payload: ${(error as Error).message}. ` +
      "If the call was well formed, the runner has changed: update harness-spec and run `harness-spec build`.",
  );
}

export function failed(event: HookEvent, error: unknown): HookAnswer {
  return fault(
    event,
    `harness-spec's guard failed: ${(error as Error).message}. ` +
      "Try smaller steps, or run `harness-spec build` to write the guard again.",
  );
}

async function aroundCall(event: "before" | "after", protocol: Protocol, request: HookRequest, root: string) {
  let requested: RequestedCall | undefined;
  try {
    requested = readCall(protocol.tools, request.tool, request.input);
  } catch (error) {
    return event === "before" ? unreadable(event, error) : {};
  }
  if (!requested) return {};
  const situation = situationOf(request, root, requested);
  const adviseAfter = protocol.contextAt === "after";
  const answer =
    event === "before"
      ? beforeCall(requested.call, situation, { ask: request.canAsk, advise: !adviseAfter })
      : await afterCall(requested.call, situation, adviseAfter);
  if (protocol.contextAt !== "turn" || !answer.context) return answer;
  situation.conversation.hold(answer.context);
  return { ...answer, context: undefined };
}

export async function respond(
  event: HookEvent,
  protocol: Protocol,
  request: HookRequest,
  root: string,
): Promise<HookAnswer> {
  if (event === "before" || event === "after") return aroundCall(event, protocol, request, root);
  const situation = situationOf(request, root);
  if (event === "turn") return { context: paragraphs(situation.conversation.release()) };
  if (request.forgot) situation.conversation.forget();
  const damage = situation.damage && damageMessage(situation.damage);
  if (event === "stop") return damage ? { notice: damage } : request.interrupted ? {} : atStop(situation);
  return damage ? { notice: damage, context: damage } : atStart(situation);
}

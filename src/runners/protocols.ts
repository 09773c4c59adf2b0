import { protocol as antigravity } from "./antigravity/protocol.ts";
import { protocol as claude } from "./claude/protocol.ts";
import { protocol as codex } from "./codex/protocol.ts";
import { protocol as copilot } from "./copilot/protocol.ts";
import { protocol as cursor } from "./cursor/protocol.ts";
import { protocol as gemini } from "./gemini/protocol.ts";
import { protocol as opencode } from "./opencode/protocol.ts";

/** Apart from `runners`, so that the guard's bundle holds nothing about writing configs. */
export const protocols = { claude, codex, gemini, copilot, opencode, cursor, antigravity };

export type RunnerName = keyof typeof protocols;

import { antigravity } from "./antigravity/config.ts";
import { claude } from "./claude/config.ts";
import { codex } from "./codex/config.ts";
import { copilot } from "./copilot/config.ts";
import { cursor } from "./cursor/config.ts";
import { gemini } from "./gemini/config.ts";
import { opencode } from "./opencode/config.ts";
import type { Runner } from "./runner.ts";

export type { Runner };

export const runners: Runner[] = [claude, codex, gemini, copilot, opencode, cursor, antigravity];

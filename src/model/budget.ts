import type { Config } from "./config.ts";

const BYTES_PER_TOKEN = 4;

/** Claude Code advises 200 lines; 8,000 tokens is about where Codex cuts. */
export function budgetOf({ budget }: Config): { lines: number; tokens: number } {
  return { lines: 200, tokens: 8000, ...budget };
}

export const tokensIn = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);

import type { Json } from "../../runners/runner.ts";

/** A string in a user's list says nothing of who put it there, so this file does. It is committed with the settings. */
export const LEDGER_FILE = ".harness/settings.jsonl";

export interface LedgerLine {
  file: string;
  path: string[];
  item?: string;
  value?: Json;
  base?: Json;
  /** The user's own empty list, object or file, as it was written before `build` filled it. */
  was?: string;
}

/** Skips what it cannot read, so that after a merge conflict the lines of both sides count. */
export function parseLedger(text = ""): LedgerLine[] {
  return text.split("\n").flatMap((line) => {
    try {
      const parsed = JSON.parse(line);
      return typeof parsed.file === "string" && Array.isArray(parsed.path) ? [parsed] : [];
    } catch {
      return [];
    }
  });
}

/** Sorted lines, so that branches merge. */
export function serializeLedger(lines: LedgerLine[]): string | null {
  return [...new Set(lines.map((line) => `${JSON.stringify(line)}\n`))].sort().join("") || null;
}

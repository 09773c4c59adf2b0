import type { PlannedWrite } from "../../repo/write.ts";
import { colors, printable } from "../output.ts";

const ACTION_COLORS = { create: colors.green, update: colors.yellow, delete: colors.red };

/** One line for each file. */
export function listWrites(writes: readonly Pick<PlannedWrite, "path" | "action">[]): string {
  return writes.map(({ action, path }) => `  ${ACTION_COLORS[action](action)}  ${printable(path)}`).join("\n");
}

/** On a terminal, a note is wrapped between words. */
export function listNotes(notes: readonly string[]): string {
  const width = process.stdout.isTTY && Math.max(40, process.stdout.columns - 7);
  const wrap = (note: string) =>
    width ? note.replace(new RegExp(`(.{1,${width}})(?: +|$)`, "g"), "$1\n      ").trimEnd() : note;
  return notes.map((note) => `${colors.cyan("note")}  ${wrap(printable(note))}`).join("\n");
}

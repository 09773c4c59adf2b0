import fs from "node:fs";

/** Nothing for a file that is absent or unreadable. */
export function readIfPresent(file: string): string | undefined {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

import fs from "node:fs";
import { attempt } from "../shell/attempt.ts";

/** Nothing for a file that is absent or unreadable. */
export function readIfPresent(file: string): string | undefined {
  return attempt(() => fs.readFileSync(file, "utf8"));
}

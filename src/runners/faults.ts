import { handlersIn } from "./entries.ts";
import { fieldsOf } from "./protocol.ts";
import type { ProjectFiles } from "./runner.ts";

/** `build` keeps comments and trailing commas, but a runner that reads plain JSON skips a file that has them. */
export function notPlainJson(files: ProjectFiles, file: string): string[] {
  try {
    JSON.parse(files.read(file) ?? "{}");
    return [];
  } catch {
    return [`${file} is not plain JSON, so the whole file is ignored. Remove its comments and trailing commas.`];
  }
}

/** One mistyped value voids every hook in the file. */
export function mistypedTimeouts(hooks: unknown, file: string): string[] {
  return Object.entries(fieldsOf(hooks))
    .filter(([, list]) => handlersIn(list).some(({ timeout = 0 }) => typeof timeout !== "number"))
    .map(([event]) => `A ${event} hook in ${file} has a "timeout" that is no number, which can void the whole file.`);
}

import { attempt } from "../util/attempt.ts";
import { handlersIn } from "./entries.ts";
import { fieldsOf } from "./protocol.ts";
import type { ProjectFiles } from "./runner.ts";

/** `build` keeps comments and trailing commas, but a runner that reads plain JSON skips a file that has them. */
export function notPlainJson(files: ProjectFiles, file: string): string[] {
  if (attempt(() => JSON.parse(files.read(file) ?? "{}"))) return [];
  return [`${file} is not plain JSON, so the whole file is ignored. Remove its comments and trailing commas.`];
}

export function byteOrderMark(files: ProjectFiles, file: string): string[] {
  if (!files.hasByteOrderMark(file)) return [];
  return [`${file} starts with a byte-order mark, so it cannot be read. Save it as UTF-8 without one.`];
}

/** The types of some keys, where `undefined` means that the key may be absent, and `null` is a type of its own. */
type HandlerKeys = Record<string, string[]>;

export const TIMEOUT: HandlerKeys = { timeout: ["number", "undefined"] };
export const HANDLER: HandlerKeys = { ...TIMEOUT, type: ["string"], matcher: ["string", "undefined"] };

const typeOf = (value: unknown): string => (value === null ? "null" : typeof value);

/** One mistyped value voids every hook in the file. */
export function mistypedHooks(hooks: unknown, file: string, keys: HandlerKeys): string[] {
  return Object.entries(fieldsOf(hooks)).flatMap(([event, list]) =>
    Object.entries(keys)
      .filter(([key, types]) => handlersIn(list).some((handler) => !types.includes(typeOf(handler[key]))))
      .map(([key, [type]]) => `A ${event} hook in ${file} has a "${key}" that is no ${type}, which voids the file.`),
  );
}

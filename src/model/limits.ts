export const MAX_DOC_BYTES = 5 * 2 ** 20;
export const MAX_NESTING = 50;

const CONTAINER_MARKS = new RegExp(`^(?:[ \\t]{0,4}(?:>|(?:[-*+]|\\d{1,9}[.)])[ \\t])){${MAX_NESTING + 1}}.*\\w`, "m");

/** Why a doc is refused before it is parsed. */
export function refusal(bytes: Buffer): string | undefined {
  if (bytes.length > MAX_DOC_BYTES) {
    return `This file is larger than ${MAX_DOC_BYTES / 2 ** 20} MB. Split it, or list it under locations.ignore.`;
  }
  if (["fffe", "feff"].includes(bytes.toString("hex", 0, 2))) return "This file is UTF-16. Save it as UTF-8.";
  if (bytes.includes(0)) return "This file holds NUL bytes, so it is binary or UTF-16. Save it as UTF-8 text.";
  if (CONTAINER_MARKS.test(bytes.toString("latin1"))) {
    return `Lists or quotes nest more than ${MAX_NESTING} deep in this file. Flatten them.`;
  }
  return undefined;
}

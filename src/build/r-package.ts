import { withHashBlock } from "./blocks.ts";
import type { Generator } from "./generator.ts";

const IGNORE_FILE = ".Rbuildignore";
const OURS = String.raw`^(AGENTS\.md|CLAUDE\.md|GEMINI\.md|harness-spec\.json|opencode\.json|specs)$`;
const OUR_FOLDERS = String.raw`^\.(harness|agents|claude|codex|cursor|gemini|github|opencode)$`;

/** `R CMD check` complains of any file at the top of a package that it does not know. */
export const rBuildIgnore: Generator = ({ read, removing }) => {
  const isPackage = !removing && /^Package:/m.test(read("DESCRIPTION") ?? "") && read("NAMESPACE") !== undefined;
  const content = withHashBlock(IGNORE_FILE, read(IGNORE_FILE), isPackage ? [OURS, OUR_FOLDERS] : []);
  return { edits: [{ path: IGNORE_FILE, content }], notes: [] };
};

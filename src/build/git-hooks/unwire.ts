import type { Generator } from "../generator.ts";
import { NEW_SCRIPT, removeLines } from "./lines.ts";
import { hookFiles } from "./status.ts";

/** `init` wires the git hooks and a build leaves them alone, but removal takes them out. */
export const unwireGitHooks: Generator = ({ repo, removing, read }) => {
  const edits = (removing ? hookFiles(repo) : []).flatMap((path) => {
    const text = read(path);
    const rest = text && removeLines(path, text);
    return rest === undefined ? [] : [{ path, content: rest.replaceAll("\r\n", "\n") === NEW_SCRIPT ? null : rest }];
  });
  return { edits, notes: [] };
};

export type FileStatus = "added" | "modified" | "deleted" | "renamed";

/** A mode is all zeros on the side that lacks the file. */
interface RawHead {
  oldMode: string;
  mode: string;
  oldId: string;
  id: string;
  status: FileStatus;
}

const STATUS: Record<string, FileStatus> = { A: "added", D: "deleted", R: "renamed" };

/** Reads what git's `--raw` format puts before a file's path, or before the two paths of a rename. */
export function readRawHead(head: string): RawHead {
  const [oldMode = "", mode = "", oldId = "", id = "", letters = ""] = head.slice(":".length).split(" ");
  return { oldMode, mode, oldId, id, status: STATUS[letters.charAt(0)] ?? "modified" };
}

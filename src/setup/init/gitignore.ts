import { insertLines } from "../../build/git-hooks/lines.ts";
import type { RepoView } from "../../repo/view.ts";
import { type FileEdit, readForEdit } from "../../repo/write.ts";

/** Exempts these files, and nothing beside them, from patterns such as `*.json` or `specs/`. Each is one folder deep at most. */
export function unignore(view: RepoView, paths: string[]): FileEdit[] {
  const folderOf = (path: string) => path.slice(0, path.indexOf("/") + 1);
  const folders = [...new Set(paths.map(folderOf).filter(Boolean))];
  const ignored = view.ignored([...paths, ...folders]);
  // Git does not look into an ignored folder, so it is opened, and then all that it holds is ignored again.
  const opened = folders.filter((folder) => ignored.has(folder)).flatMap((folder) => [`!/${folder}`, `/${folder}*`]);
  const exempt = paths.filter((path) => ignored.has(path)).map((path) => `!/${path}`);
  if (!exempt.length) return [];
  const text = readForEdit(view.repo, ".gitignore") ?? "";
  return [{ path: ".gitignore", content: insertLines(text, text.length - 1, [...opened, ...exempt]) }];
}

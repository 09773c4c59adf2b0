import type { RepoView } from "../repo/view.ts";
import type { Doc, Role } from "./document.ts";

/** Reads docs. The parser is loaded only when it is needed. */
export async function readDocs(view: RepoView, files: readonly { path: string; role: Role }[]): Promise<Doc[]> {
  if (!files.length) return [];
  const { readFacts } = await import("./facts.ts");
  view.prefetch(files.map(({ path }) => path));
  return files.map(({ path, role }) => ({ path, role, ...readFacts(path, role, view.read(path) ?? "") }));
}

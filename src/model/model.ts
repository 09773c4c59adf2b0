import type { RepoView } from "../repo/view.ts";
import { type Config, loadConfig } from "./config.ts";
import type { Doc, Role } from "./document.ts";
import type { Entry } from "./entries/entry.ts";
import { readDocs } from "./reader.ts";
import { roleFinder } from "./roles.ts";

export interface Model {
  view: RepoView;
  config: Config;
  /** Every markdown file, parsed or not. A symlink is left out: its target is the doc. */
  roles: ReadonlyMap<string, Role>;
  /** What runners load by themselves: instruction files and their imports. */
  hotPath: Doc[];
  /** The hot path, entry files and specs. */
  docs: Doc[];
  entries: Entry[];
  /** Parses further docs on demand. A path that is no markdown file is left out. */
  open(paths: readonly string[]): Promise<Doc[]>;
}

export async function loadModel(view: RepoView, config: Config = loadConfig(view)): Promise<Model> {
  const roleOf = roleFinder(config);
  const roles = new Map<string, Role>();
  for (const [path, { kind }] of view.listing) {
    const role = kind === "file" && roleOf(path);
    if (role) roles.set(path, role);
  }
  const opened = new Map<string, Doc>();
  const open: Model["open"] = async (paths) => {
    const unread = paths.flatMap((path) => {
      const role = !opened.has(path) && roles.get(path);
      return role ? [{ path, role }] : [];
    });
    for (const doc of await readDocs(view, unread)) opened.set(doc.path, doc);
    return paths.flatMap((path) => opened.get(path) ?? []);
  };
  const docs = await open([...roles.keys()].filter((path) => roles.get(path) !== "doc"));
  const hotPath = docs.filter(({ role }) => role === "instructions");
  return { view, config, roles, hotPath, docs, entries: docs.flatMap((doc) => doc.entries), open };
}

/** The files under `specs/` alone, at a cost that does not grow with the repository. */
export function loadSpecDocs(view: RepoView): Promise<Doc[]> {
  const paths = [...view.under(["specs"]).keys()].filter((path) => /\.md$/i.test(path));
  return readDocs(
    view,
    paths.map((path) => ({ path, role: "spec" })),
  );
}

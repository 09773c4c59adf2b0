import { posix } from "node:path";
import type { Doc, Role } from "../markdown/document.ts";
import type { Entry } from "../markdown/entries/entry.ts";
import { isMarkdown, isNotes } from "../markdown/file-names.ts";
import type { Listed, RepoView } from "../repo/view.ts";
import { CONFIG_FILE, type Config, loadConfig } from "./config.ts";
import { linkedPaths } from "./links.ts";
import { findHomes } from "./packages.ts";
import type { Reading } from "./parse-job.ts";
import { readDocs } from "./reader.ts";
import { roleFinder } from "./roles.ts";

export interface Model {
  view: RepoView;
  config: Config;
  reading: Reading;
  /** Every markdown file, parsed or not. A symlink is left out: its target is the doc. */
  roles: ReadonlyMap<string, Role>;
  /** For each markdown path that passes through a symlink, the doc that it leads to. */
  links: ReadonlyMap<string, string>;
  /** Every symlink, whatever it is called. */
  symlinks: readonly string[];
  /** What runners load by themselves: instruction files and their imports. */
  hotPath: Doc[];
  /** For each doc of the hot path, the docs that its own `@imports` name. */
  imports: ReadonlyMap<string, string[]>;
  /** The hot path, entry files and specs. */
  docs: Doc[];
  entries: Entry[];
  /** Parses further docs on demand. A path that is no markdown file is left out. */
  open(paths: readonly string[]): Promise<Doc[]>;
}

function findDocs(view: RepoView, config: Config): Pick<Model, "links" | "symlinks"> & { roles: Map<string, Role> } {
  const roleOf = roleFinder(config);
  const roles = new Map<string, Role>();
  const symlinks: string[] = [];
  view.listing.forEach(({ kind }, path) => {
    const role = kind === "file" && roleOf(path);
    if (role) roles.set(path, role);
    else if (kind === "symlink") symlinks.push(path);
  });
  const links = new Map<string, string>();
  for (const [link, real] of linkedPaths(view, symlinks)) {
    const role = roleOf(link);
    if (!role || !roles.has(real)) continue;
    links.set(link, real);
    if (roles.get(real) === "doc" && role !== "spec") roles.set(real, role);
  }
  return { roles, links, symlinks };
}

function importedBy(doc: Doc, view: RepoView): string[] {
  const targets = doc.references.filter(({ form }) => form === "import").map(({ target }) => target);
  return targets.flatMap((target) => view.realPath(posix.join(posix.dirname(doc.path), target)) ?? []);
}

/** Listing first spares git a look for a config that is not there. */
export const configOf = (view: RepoView): Config =>
  view.kind(CONFIG_FILE) || view.source === "worktree" ? loadConfig(view) : {};

export async function loadModel(
  view: RepoView,
  config: Config = configOf(view),
  reading: Reading = {},
): Promise<Model> {
  const { roles, links, symlinks } = findDocs(view, config);
  for (const { folder, listed, notPackage } of await findHomes(view))
    for (const path of folder && !notPackage ? listed.keys() : [])
      if (roles.has(path) && roles.get(path) !== "instructions") roles.set(path, "spec");
  const opened = new Map<string, Doc>();
  const open: Model["open"] = async (paths) => {
    const unread = [...new Set(paths)].flatMap((path) => {
      const role = !opened.has(path) && roles.get(path);
      return role ? [{ path, role }] : [];
    });
    for (const doc of await readDocs(view, unread, reading)) opened.set(doc.path, doc);
    return paths.flatMap((path) => opened.get(path) ?? []);
  };
  // Git lists untracked files first, and the order of docs must not depend on what is staged.
  const pathsWhere = (test: (role: Role, path: string) => boolean) =>
    [...roles].flatMap(([path, role]) => (test(role, path) ? [path] : [])).sort();

  const imports = new Map<string, string[]>();
  for (let wave = pathsWhere((role) => role === "instructions"); wave.length; ) {
    const named = (await open(wave)).flatMap((doc) => {
      const paths = [...new Set(importedBy(doc, view))].filter((path) => roles.has(path));
      imports.set(doc.path, paths);
      return paths;
    });
    wave = [...new Set(named)].filter((path) => !imports.has(path));
    for (const path of wave) if (roles.get(path) === "doc") roles.set(path, "instructions");
  }

  const candidates = await open(pathsWhere((role, path) => role !== "doc" || isNotes(path)));
  const docs = candidates.filter(({ role, entries }) => role !== "doc" || entries.length);
  const hotPath = docs.filter(({ path }) => imports.has(path));
  const entries = docs.flatMap((doc) => doc.entries);
  return { view, config, reading, roles, links, symlinks, hotPath, imports, docs, entries, open };
}

/** Those of the listed files that are specs, or were meant to be. */
export async function loadSpecDocs(view: RepoView, files: [string, Listed][]): Promise<Doc[]> {
  const listed = files.filter(([path]) => isMarkdown(path));
  const paths = listed.map(([path, { kind }]) => (kind === "symlink" && view.realPath(path)) || path);
  const docs = await readDocs(
    view,
    [...new Set(paths)].sort().map((path) => ({ path, role: "spec" })),
  );
  // A file that cannot be read may hold a rule.
  const mayBeSpec = ({ rule }: { rule: string }) => rule === "invalid-spec" || rule === "unreadable-doc";
  return docs.filter(({ spec, problems }) => spec || problems.some(mayBeSpec));
}

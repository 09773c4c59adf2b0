import { join } from "node:path";
import { reportProgress } from "../repo/progress.ts";
import type { Repo } from "../repo/repo.ts";
import { decode, type RepoView } from "../repo/view.ts";
import { FactCache } from "./cache.ts";
import { docCodec } from "./doc-codec.ts";
import type { Doc, Facts, Role } from "./document.ts";
import { errorAt } from "./finding.ts";
import { refusal } from "./limits.ts";

interface Wanted {
  path: string;
  role: Role;
}

const caches = new WeakMap<Repo, Map<Role, FactCache<Doc>>>();

/** One cache for each role, so that loading the specs does not cost more in a repository with many docs. */
function cacheFor(repo: Repo, role: Role): FactCache<Doc> | undefined {
  if (!repo.stateDir) return undefined;
  const byRole = caches.get(repo) ?? new Map<Role, FactCache<Doc>>();
  caches.set(repo, byRole);
  if (!byRole.has(role)) byRole.set(role, new FactCache(join(repo.stateDir, "facts", role), docCodec));
  return byRole.get(role);
}

function unreadable(path: string, message: string): Facts {
  return {
    size: { lines: 0, bytes: 0 },
    headings: [],
    anchors: [],
    comments: [],
    references: [],
    names: "",
    commands: [],
    prohibitions: [],
    entries: [],
    problems: [errorAt("unreadable-doc", path, undefined, message)],
  };
}

async function parse(view: RepoView, { path, role }: Wanted): Promise<Facts> {
  const bytes = view.bytes(path);
  if (!(bytes instanceof Buffer)) {
    const cause = (bytes as NodeJS.ErrnoException | undefined)?.code ?? "it is absent or no regular file";
    return unreadable(path, `This file cannot be read (${cause}). Check that it exists and that you may read it.`);
  }
  const reason = refusal(bytes);
  if (reason) return unreadable(path, reason);
  const { readFacts } = await import("./facts.ts");
  try {
    return readFacts(path, role, decode(bytes));
  } catch (error) {
    return unreadable(path, `This file cannot be parsed (${(error as Error).message}). Simplify its nesting.`);
  }
}

/** Reads docs, from the cache where it can. The parser is loaded only when it is needed. */
export async function readDocs(view: RepoView, files: readonly Wanted[]): Promise<Doc[]> {
  view.prefetch(files.map(({ path }) => path).filter((path) => !view.knownId(path)));
  const lookups = files.map((file) => {
    const cache = cacheFor(view.repo, file.role);
    const id = cache && view.contentId(file.path);
    return { file, cache, id, doc: id ? cache.get(file.path, id) : undefined };
  });
  const misses = lookups.filter(({ doc }) => !doc);
  view.prefetch(misses.map(({ file }) => file.path));
  for (const [done, miss] of misses.entries()) {
    reportProgress("Reading docs", done, misses.length);
    miss.doc = { ...miss.file, ...(await parse(view, miss.file)) };
    if (miss.id && view.bytes(miss.file.path) instanceof Buffer) miss.cache?.set(miss.file.path, miss.id, miss.doc);
  }
  for (const cache of new Set(misses.map(({ cache }) => cache))) cache?.save();
  return lookups.map(({ doc }) => doc as Doc);
}

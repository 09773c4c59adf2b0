import type { Doc, Facts, Role } from "../markdown/document.ts";
import { errorAt, type Finding } from "../markdown/finding.ts";
import { MAX_DOC_BYTES } from "../markdown/limits.ts";
import { NotDownloaded } from "../repo/errors.ts";
import type { Repo } from "../repo/repo.ts";
import type { RepoView } from "../repo/view.ts";
import { type FactCache, openCache } from "./cache.ts";
import type { Reading } from "./parse-job.ts";

interface Wanted {
  path: string;
  role: Role;
}

const caches = new WeakMap<Repo, Map<Role, FactCache<Doc> | undefined>>();

/** One cache for each role, so that loading the specs does not cost more in a repository with many docs. */
function cacheFor(repo: Repo, role: Role): FactCache<Doc> | undefined {
  const byRole = caches.get(repo) ?? new Map<Role, FactCache<Doc> | undefined>();
  caches.set(repo, byRole);
  if (!byRole.has(role)) byRole.set(role, openCache<Doc>(repo, role));
  return byRole.get(role);
}

/** That is no fault of the project's, and worth a word only where rules or instructions go unread. */
function notDownloaded({ path, role }: Wanted, { message }: Error): Finding[] {
  return role === "doc" ? [] : [{ ...errorAt("unreadable-doc", path, undefined, message), severity: "warning" }];
}

/** Reads docs, from the cache where it can. The parser is loaded only when it is needed. */
export async function readDocs(view: RepoView, files: readonly Wanted[], reading: Reading = {}): Promise<Doc[]> {
  view.prefetch(files.map(({ path }) => path).filter((path) => !view.knownId(path)));
  const lookups = files.map((file) => {
    const cache = cacheFor(view.repo, file.role);
    const isTooLarge = !view.knownId(file.path) && (view.size(file.path) ?? 0) > MAX_DOC_BYTES;
    const id = cache && !isTooLarge ? view.contentId(file.path) : undefined;
    const cached = id ? cache?.get(file.path, id) : undefined;
    return { file, cache, id, doc: cached?.isProseUnread && !reading.withoutProse ? undefined : cached };
  });
  const misses = lookups.filter(({ doc }) => !doc);
  view.prefetch(misses.map(({ file }) => file.path));
  if (misses.length) {
    const { parseAll } = await import("./parsing.ts");
    const bytesOf = ({ path }: Wanted) => view.bytes(path, MAX_DOC_BYTES + 1);
    const parsed = await parseAll(
      misses.map(({ file }) => ({ ...file, bytes: bytesOf(file) })),
      reading,
    );
    for (const [at, miss] of misses.entries()) {
      miss.doc = { ...miss.file, ...(parsed[at] as Facts) };
      const bytes = bytesOf(miss.file);
      if (bytes instanceof NotDownloaded) miss.doc.problems = notDownloaded(miss.file, bytes);
      if (miss.id && bytes instanceof Buffer)
        miss.cache?.set(miss.file.path, miss.id, miss.doc, { isMasked: miss.file.role !== "spec" });
    }
  }
  for (const cache of new Set(misses.map(({ cache }) => cache))) cache?.save();
  return lookups.map(({ doc }) => doc as Doc);
}

import fs from "node:fs";
import path from "node:path";
import { attempt } from "../util/attempt.ts";
import { readAt } from "../util/files.ts";
import { blobReader, INDEX } from "./blobs.ts";
import { git, records } from "./git.ts";
import { inertGit } from "./inert.ts";
import { type Repo, requireGit } from "./repo.ts";
import { skippedFiles } from "./sparse.ts";
import { contentIdOf, LARGE_BYTES, type Listed, RepoView, type Store, type Stored } from "./view.ts";

const KIND_OF_MODE: Record<string, Listed["kind"]> = { "120000": "symlink", "160000": "submodule" };
const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
/** Docs, top files and the runners' dot folders. */
const OFTEN_READ = /^\.|^[^/]*$|\.md[cx]?$/;
const MAX_LOOKS = 500;
const MAX_PATHSPECS = 100;
const NEVER_WALKED = new Set([".git", "node_modules", ".venv", "__pycache__"]);

const pathspecs = (under: string[] = []) => ["--", ...under.map((file) => `:(literal)${file}`)];

// A listing may hold a hundred thousand files, so only those that are often read keep their ids. The rest share these.
const PLAIN: Listed = { kind: "file" };
const EMPTY: Listed = { kind: "file", id: EMPTY_BLOB };

export const listedAs = (mode: string, id: string): Listed => ({ kind: KIND_OF_MODE[mode] ?? "file", id });

function listIndex(repo: Repo, under?: string[]): Map<string, Listed> {
  const listing = new Map<string, Listed>();
  const empty: string[] = [];
  const output = git(repo.root, ["ls-files", "-z", "--stage", ...pathspecs(under)]);
  for (let start = 0, end = output.indexOf("\0"); end > 0; start = end + 1, end = output.indexOf("\0", start)) {
    const tab = output.indexOf("\t", start);
    const file = output.slice(tab + 1, end);
    const isRegular = output[start + 1] === "0";
    if (isRegular && output.startsWith(EMPTY_BLOB, start + 7)) {
      listing.set(file, EMPTY);
      if (empty.length < MAX_LOOKS) empty.push(file);
    } else if (isRegular && !OFTEN_READ.test(file)) listing.set(file, PLAIN);
    else listing.set(file, listedAs(output.slice(start, start + 6), output.slice(start + 7, tab - 2)));
  }
  for (const file of onlyIntended(repo, empty)) listing.delete(file);
  return listing;
}

/** `git add -N` puts an empty file in the index that no commit will hold. Git is asked only about likely ones. */
function onlyIntended(repo: Repo, empty: string[]): string[] {
  const likely = empty.filter((file) => statsOf(path.join(repo.root, file))?.size);
  if (!likely.length) return [];
  const scope = pathspecs(likely.length > MAX_PATHSPECS ? [] : likely);
  return records(
    inertGit(repo, ["diff-files", "-z", "--ignore-submodules", "--name-only", "--diff-filter=A", ...scope]),
  );
}

function listCommit(repo: Repo, commit: string, under?: string[]): Map<string, Listed> {
  const listing = new Map<string, Listed>();
  for (const record of records(git(repo.root, ["ls-tree", "-z", "-r", commit, ...pathspecs(under)]))) {
    const tab = record.indexOf("\t");
    const id = record.slice(record.lastIndexOf(" ", tab) + 1, tab);
    listing.set(record.slice(tab + 1), listedAs(record.slice(0, 6), id));
  }
  return listing;
}

/** Nothing for a path that is absent, or that cannot be reached. */
function statsOf(file: string): fs.Stats | undefined {
  return attempt(() => fs.lstatSync(file, { throwIfNoEntry: false }));
}

function kindOnDisk(file: string): Listed["kind"] | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return stats?.isSymbolicLink() ? "symlink" : stats?.isFile() ? "file" : undefined;
}

/** A link may have become a file since it was staged, or the reverse. Links and top files are few enough to look at. */
function trackedKind(root: string, file: string, staged: Listed["kind"] = "file"): Listed["kind"] {
  const stats = staged === "symlink" || !file.includes("/") ? statsOf(path.join(root, file)) : undefined;
  if (stats?.isSymbolicLink()) return "symlink";
  // Where links cannot be made, git writes a link's target into a file, with no line end.
  const isText = staged === "symlink" && stats?.isFile() && String(readFromDisk(path.join(root, file))).includes("\n");
  return isText ? "file" : staged;
}

function listWorkTree(repo: Repo, under?: string[]): Map<string, Listed> {
  const listing = new Map<string, Listed>();
  const flags = ["-z", "-t", "--stage", "--deleted", "--others", "--exclude-standard"];
  // Without the final slash, git looks at every file of the repository.
  const isFolder = (file: string) => statsOf(path.join(repo.root, file))?.isDirectory();
  const places = under?.map((file) => (file && (isFolder(file) ?? true) ? `${file}/` : file));
  for (const record of records(git(repo.root, ["ls-files", ...flags, ...pathspecs(places)]))) {
    const untracked = record[0] === "?";
    const file = record.slice(untracked ? 2 : record.indexOf("\t") + 1);
    if (record[0] === "R") listing.delete(file);
    else if (!untracked) listing.set(file, { kind: trackedKind(repo.root, file, KIND_OF_MODE[record.slice(2, 8)]) });
    else if (file.endsWith("/")) listing.set(file.slice(0, -1), { kind: "submodule" });
    else listing.set(file, { kind: kindOnDisk(path.join(repo.root, file)) ?? "file" });
  }
  return listing;
}

function walk(root: string, under: string[] = [""]): Map<string, Listed> {
  const listing = new Map<string, Listed>();
  const visit = (file: string): void => {
    const absolute = path.join(root, file);
    const kind = kindOnDisk(absolute);
    if (kind) listing.set(file, { kind });
    else if (fs.statSync(absolute, { throwIfNoEntry: false })?.isDirectory()) {
      for (const name of fs.readdirSync(absolute)) if (!NEVER_WALKED.has(name)) visit(file ? `${file}/${name}` : name);
    }
  };
  under.forEach(visit);
  return listing;
}

function readLarge(file: string, limit: number): Buffer | Error {
  try {
    return readAt(file, 0, limit);
  } catch (error) {
    return error as Error;
  }
}

function readFromDisk(file: string): Stored {
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return fs.readlinkSync(file, "buffer");
    if (!stats?.isFile()) return undefined;
    return stats.size > LARGE_BYTES
      ? { size: stats.size, read: (limit) => readLarge(file, limit) }
      : fs.readFileSync(file);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOTDIR" ? undefined : (error as Error);
  }
}

/** Git refuses to look beyond a symlink, so what lies there is as ignored as the link is. */
function upToLink(root: string, file: string): string {
  for (let end = file.indexOf("/"); end > 0; end = file.indexOf("/", end + 1)) {
    const folder = path.join(root, file.slice(0, end));
    if (kindOnDisk(folder) === "symlink") return file.slice(0, end);
    if (kindOnDisk(folder) || !fs.existsSync(folder)) break;
  }
  return file;
}

function ignoredByGit(repo: Repo, paths: string[]): Set<string> {
  const asked = paths.map((file) => upToLink(repo.root, file));
  // "./" keeps a leading colon from being read as pathspec magic.
  const input = asked.map((file) => `./${file}\0`).join("");
  const output = git(repo.root, ["check-ignore", "-z", "--stdin", "--no-index"], { input, accept: [0, 1] });
  const ignored = new Set(records(output).map((file) => file.slice(2)));
  return new Set(paths.filter((_, index) => ignored.has(asked[index] as string)));
}

/** What a sparse checkout left off the disk is as the index has it. */
function readWorkTree(repo: Repo, paths: string[]): Stored[] {
  const onDisk = paths.map((file) => readFromDisk(path.join(repo.root, file)));
  const missing = paths.filter((file, at) => !onDisk[at] && skippedFiles(repo).modes.has(file));
  const staged = missing.length ? skippedFiles(repo).read(missing) : [];
  const byPath = new Map(missing.map((file, at) => [file, staged[at]]));
  return paths.map((file, at) => onDisk[at] ?? byPath.get(file));
}

export const workTreeView = (repo: Repo): RepoView => new RepoView(repo, workTreeStore(repo));

export function workTreeStore(repo: Repo): Store {
  return {
    name: "worktree",
    list: (under) => (repo.gitDir ? listWorkTree(repo, under) : walk(repo.root, under)),
    read: (paths) => readWorkTree(repo, paths),
    ignored: (paths) =>
      repo.gitDir
        ? ignoredByGit(repo, paths)
        : new Set(paths.filter((file) => file.split("/").some((part) => NEVER_WALKED.has(part)))),
  };
}

/** Most staged files are the same on disk, where reading one starts no git process. */
function readIndex(view: RepoView, paths: string[], fromGit: Store["read"]): Stored[] {
  const onDisk = paths.map((file) => {
    const id = view.knownId(file);
    const bytes = id && readFromDisk(path.join(view.repo.root, file));
    return bytes instanceof Buffer && contentIdOf(bytes, view.repo) === id ? bytes : undefined;
  });
  const others = fromGit(paths.filter((_, at) => !onDisk[at])).reverse();
  return onDisk.map((bytes) => bytes ?? others.pop());
}

/** Git itself honours `GIT_INDEX_FILE`, which `git commit -a` and `git commit PATH` set for their hooks. */
export function indexView(repo: Repo): RepoView {
  requireGit(repo, "--staged");
  const fromGit = blobReader(repo, INDEX, (file) => view.knownId(file));
  const view: RepoView = new RepoView(repo, {
    name: "index",
    list: (under) => listIndex(repo, under),
    read: (paths) => readIndex(view, paths, fromGit),
    ignored: (paths) => ignoredByGit(repo, paths),
  });
  return view;
}

export function commitView(repo: Repo, commit: string): RepoView {
  const view: RepoView = new RepoView(repo, {
    name: "commit",
    list: (under) => listCommit(repo, commit, under),
    read: blobReader(repo, commit, (file) => view.knownId(file)),
    ignored: (paths) => ignoredByGit(repo, paths),
  });
  return view;
}

/** A commit that need not be listed anew: it is the index without the `differing` paths, and with what it `held` instead. */
export function commitViewBeside(
  index: RepoView,
  commit: string,
  differing: string[],
  held: ReadonlyMap<string, Listed>,
): RepoView {
  const { repo } = index;
  const differs = new Set([...differing, ...held.keys()]);
  const readOwn = blobReader(repo, commit, (file) => held.get(file)?.id);
  return new RepoView(repo, {
    name: "commit",
    idOf: (file) => (differs.has(file) ? held.get(file)?.id : index.knownId(file)),
    ignored: (paths) => ignoredByGit(repo, paths),
    list(under) {
      if (under) return listCommit(repo, commit, under);
      const listing = new Map(index.listing);
      for (const file of differing) listing.delete(file);
      for (const [file, listed] of held) listing.set(file, listed);
      return listing;
    },
    read(paths) {
      index.prefetch(paths.filter((file) => !differs.has(file)));
      const own = readOwn(paths.filter((file) => differs.has(file))).reverse();
      return paths.map((file) => (differs.has(file) ? own.pop() : index.stored(file)));
    },
  });
}

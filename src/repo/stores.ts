import fs from "node:fs";
import path from "node:path";
import { git, readBlobs, records } from "./git.ts";
import { type Repo, requireGit } from "./repo.ts";
import { type Listed, RepoView, type Store } from "./view.ts";

const KIND_OF_MODE: Record<string, Listed["kind"]> = { "120000": "symlink", "160000": "submodule" };
const MAX_PATHSPECS = 100;
const NEVER_WALKED = new Set([".git", "node_modules", ".venv", "__pycache__"]);

const pathspecs = (under: string[] = []) => ["--", ...under.map((file) => `:(literal)${file}`)];

function listIndex(repo: Repo, under?: string[]): Map<string, Listed> {
  const listing = new Map<string, Listed>();
  for (const record of records(git(repo.root, ["ls-files", "-z", "--stage", ...pathspecs(under)]))) {
    const tab = record.indexOf("\t");
    listing.set(record.slice(tab + 1), {
      kind: KIND_OF_MODE[record.slice(0, 6)] ?? "file",
      id: record.slice(7, tab - 2),
    });
  }
  return listing;
}

function listCommit(repo: Repo, commit: string, under?: string[]): Map<string, Listed> {
  const listing = new Map<string, Listed>();
  for (const record of records(git(repo.root, ["ls-tree", "-z", "-r", commit, ...pathspecs(under)]))) {
    const tab = record.indexOf("\t");
    const id = record.slice(record.lastIndexOf(" ", tab) + 1, tab);
    listing.set(record.slice(tab + 1), { kind: KIND_OF_MODE[record.slice(0, 6)] ?? "file", id });
  }
  return listing;
}

function kindOnDisk(file: string): Listed["kind"] | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return stats?.isSymbolicLink() ? "symlink" : stats?.isFile() ? "file" : undefined;
}

function listWorkTree(repo: Repo, under?: string[]): Map<string, Listed> {
  const listing = new Map<string, Listed>();
  const flags = ["-z", "-t", "--stage", "--deleted", "--others", "--exclude-standard"];
  // Without the final slash, git looks at every file of the repository.
  const isFolder = (file: string) => fs.lstatSync(path.join(repo.root, file), { throwIfNoEntry: false })?.isDirectory();
  const places = under?.map((file) => (file && (isFolder(file) ?? true) ? `${file}/` : file));
  for (const record of records(git(repo.root, ["ls-files", ...flags, ...pathspecs(places)]))) {
    const untracked = record[0] === "?";
    const file = record.slice(untracked ? 2 : record.indexOf("\t") + 1);
    if (record[0] === "R") listing.delete(file);
    else if (!untracked) listing.set(file, { kind: KIND_OF_MODE[record.slice(2, 8)] ?? "file" });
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

function readFromDisk(file: string): Buffer | Error | undefined {
  try {
    const kind = kindOnDisk(file);
    return kind && (kind === "symlink" ? fs.readlinkSync(file, "buffer") : fs.readFileSync(file));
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

export function workTreeView(repo: Repo): RepoView {
  return new RepoView(repo, {
    name: "worktree",
    list: (under) => (repo.gitDir ? listWorkTree(repo, under) : walk(repo.root, under)),
    read: (paths) => paths.map((file) => readFromDisk(path.join(repo.root, file))),
    ignored: (paths) =>
      repo.gitDir
        ? ignoredByGit(repo, paths)
        : new Set(paths.filter((file) => file.split("/").some((part) => NEVER_WALKED.has(part)))),
  });
}

function gitView(repo: Repo, name: Store["name"], revision: string, list: Store["list"]): RepoView {
  // With an id, git need not read the index again.
  const objectName = (file: string) => view.knownId(file) ?? `${revision}:${file.replaceAll("\n", " ")}`;
  const read: Store["read"] = (paths) => readBlobs(repo.root, paths.map(objectName));
  const view: RepoView = new RepoView(repo, { name, list, read, ignored: (paths) => ignoredByGit(repo, paths) });
  return view;
}

/** Git itself honours `GIT_INDEX_FILE`, which `git commit -a` and `git commit PATH` set for their hooks. */
export function indexView(repo: Repo): RepoView {
  requireGit(repo, "--staged");
  return gitView(repo, "index", ":0", (under) => listIndex(repo, under));
}

export function commitView(repo: Repo, commit: string): RepoView {
  return gitView(repo, "commit", commit, (under) => listCommit(repo, commit, under));
}

/** A commit that differs from the index at only a few known paths, and so need not be listed anew. */
export function commitViewBeside(index: RepoView, commit: string, differing: string[]): RepoView {
  const { repo } = index;
  return gitView(repo, "commit", commit, (under) => {
    if (under || differing.length > MAX_PATHSPECS) return listCommit(repo, commit, under);
    const listing = new Map(index.listing);
    for (const file of differing) listing.delete(file);
    if (differing.length) for (const [file, listed] of listCommit(repo, commit, differing)) listing.set(file, listed);
    return listing;
  });
}

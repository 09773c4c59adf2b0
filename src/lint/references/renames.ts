import type { ChangedFile } from "../../repo/change.ts";
import { git, records, tryGit } from "../../repo/git.ts";
import type { Repo } from "../../repo/repo.ts";
import type { RepoView } from "../../repo/view.ts";

const MAX_COMMITS = 1000;
const MAX_PATHSPECS = 200;
const MAX_HOPS = 5;

/** Old path to new path, for each file that git saw move. */
export type Renames = Map<string, string>;

export function renamesIn(files: ChangedFile[]): Renames {
  return new Map(
    files.filter(({ status, isGuess }) => status === "renamed" && !isGuess).map(({ oldPath, path }) => [oldPath, path]),
  );
}

/** What recent commits did to these paths. Finding renames is slow, so it is done only for commits that removed one. */
function renamesTouching(repo: Repo, commits: string, pathspecs: string[]): [string, string][] {
  const diff = (input: string, args: string[]) =>
    git(repo.root, ["diff-tree", "--stdin", "-r", "-z", ...args], { input });
  const filter = ["--no-renames", "--diff-filter=AD", "--no-patch", "--", ...pathspecs.slice(0, MAX_PATHSPECS)];
  const touching = diff(commits, filter).match(/[0-9a-f]{40,}/g);
  if (!touching) return [];
  const fields = records(
    diff(`${touching.join("\n")}\n`, ["--find-renames", "--diff-filter=RD", "--name-status", "--no-commit-id"]),
  );
  const moves: [string, string][] = [];
  for (let at = 0; at < fields.length; ) {
    const isRename = fields[at++] !== "D";
    moves.push([fields[at++] as string, isRename ? (fields[at++] as string) : ""]);
  }
  return moves;
}

/** Adds the committed renames of some paths, following each to where it is today. The latest event for a path stands. */
export function withCommittedRenames(view: RepoView, known: Renames, pathspecs: string[]): Renames {
  const { repo } = view;
  if (!repo.gitDir || !pathspecs.length) return known;
  const commits = tryGit(repo.root, ["rev-list", "--min-parents=1", `-${MAX_COMMITS}`, "HEAD", "--"]);
  if (!commits) return known;
  const renames = new Map(known);
  let wanted = pathspecs;
  for (let hop = 0; hop < MAX_HOPS && wanted.length; hop++) {
    const arrivals: string[] = [];
    for (const [from, to] of renamesTouching(repo, `${commits}\n`, wanted)) {
      if (renames.has(from)) continue;
      renames.set(from, to);
      arrivals.push(to);
    }
    wanted = arrivals
      .filter((path) => path && !view.kind(path) && !renames.has(path))
      .map((path) => `:(literal)${path}`);
  }
  return new Map([...renames].filter(([, to]) => to));
}

/** A folder has moved when every file that left it kept its place below one new folder. */
function movedFolder(renames: Renames, folder: string): string | undefined {
  const homes = new Set<string>();
  for (const [from, to] of renames) {
    if (!from.startsWith(`${folder}/`)) continue;
    const inside = from.slice(folder.length);
    // A file that also changed its name says nothing against the others.
    if (to.endsWith(inside)) homes.add(to.slice(0, -inside.length));
    else if (`/${to}`.endsWith(inside.slice(inside.lastIndexOf("/")))) return undefined;
  }
  return homes.size === 1 ? [...homes][0] : undefined;
}

/** Where a file or folder that has gone is now, if git knows. */
export function destinationOf(view: RepoView, renames: Renames, path: string): string | undefined {
  let current: string | undefined = path;
  for (let hop = 0; hop <= MAX_HOPS && current && !view.kind(current); hop++) {
    current = renames.get(current) ?? movedFolder(renames, current);
  }
  return current && view.kind(current) ? current : undefined;
}

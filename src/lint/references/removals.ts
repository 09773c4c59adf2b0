// What recent commits did to paths that are gone.
import { NotDownloaded } from "../../repo/errors.ts";
import { git, records, tryGit } from "../../repo/git.ts";
import type { Repo } from "../../repo/repo.ts";
import { commitView } from "../../repo/stores.ts";
import type { RepoView } from "../../repo/view.ts";
import { foldersDownTo } from "../../util/paths.ts";
import type { Move } from "./rename-proof.ts";

const MAX_COMMITS = 1000;

export interface Sought {
  /** Files or folders, from the root. */
  paths: string[];
  /** The last segments of files that may have lain anywhere. */
  endings?: string[];
}

interface CommitChanges {
  commit: string;
  added: string[];
  /** `to` is empty for a deletion. */
  removed: Pick<Move, "from" | "to">[];
}

/** In a partial clone, history may not have been fetched. A finding then cannot say where a file went. */
function changesIn({ root }: Repo, commits: string[], renames: "--no-renames" | "--find-renames"): CommitChanges[] {
  if (!commits.length) return [];
  const args = ["diff-tree", "--stdin", "-r", "-z", "--name-status", "--diff-filter=ARD", renames];
  let fields: string[];
  try {
    fields = records(git(root, args, { input: `${commits.join("\n")}\n` }));
  } catch (error) {
    if (error instanceof NotDownloaded) return [];
    throw error;
  }
  const changes: CommitChanges[] = [];
  for (let at = 0; at < fields.length; ) {
    const one: CommitChanges = { commit: fields[at++] as string, added: [], removed: [] };
    while (/^[ARD]\d*$/.test(fields[at] ?? "")) {
      const [status, path = ""] = [fields[at++], fields[at++]];
      if (status === "A") one.added.push(path);
      else one.removed.push({ from: path, to: status === "D" ? "" : (fields[at++] as string) });
    }
    changes.push(one);
  }
  return changes;
}

const recentByView = new WeakMap<RepoView, CommitChanges[]>();

/** Git lists all of them many times faster than it picks out those that match some patterns. */
function recentChanges(view: RepoView): CommitChanges[] {
  const { repo } = view;
  if (!recentByView.has(view)) {
    const commits = repo.gitDir && tryGit(repo.root, ["rev-list", "--min-parents=1", `-${MAX_COMMITS}`, "HEAD", "--"]);
    recentByView.set(view, commits ? changesIn(repo, commits.split("\n"), "--no-renames") : []);
  }
  return recentByView.get(view) as CommitChanges[];
}

function matcherOf({ paths, endings = [] }: Sought): (path: string) => boolean {
  const [places, tails] = [new Set(paths), new Set(endings)];
  return (path) =>
    places.has(path) ||
    tails.has(path) ||
    foldersDownTo(path).some((folder) => places.has(folder) || tails.has(path.slice(folder.length + 1)));
}

/** The renames and deletions of the recent commits that added or removed a sought path, latest first. */
export function removalsTouching(view: RepoView, sought: Sought): Move[] {
  const { repo } = view;
  const isSought = matcherOf(sought);
  // Finding renames is slow, and a commit that removed nothing has none.
  const touching = recentChanges(view)
    .filter(
      ({ added, removed }) => removed.length && (removed.some(({ from }) => isSought(from)) || added.some(isSought)),
    )
    .map(({ commit }) => commit);
  return changesIn(repo, touching, "--find-renames").flatMap(({ commit, added, removed }) => {
    const sides = { before: commitView(repo, `${commit}^`), after: commitView(repo, commit), added };
    return removed.map((move) => ({ ...move, ...sides }));
  });
}

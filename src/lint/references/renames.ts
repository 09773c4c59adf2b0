// Where files and folders went, by what git saw.
import type { Change } from "../../repo/change.ts";
import { commitView } from "../../repo/stores.ts";
import type { RepoView } from "../../repo/view.ts";
import { fileNameOf, parentOf } from "../../util/paths.ts";
import { removalsTouching, type Sought } from "./removals.ts";
import { type Move, proven } from "./rename-proof.ts";

const MAX_HOPS = 5;

/** What git takes for renames, by old path. Ask `destinationOf`, since not all of them are true. */
export type Renames = Map<string, Move>;

export function renamesIn(change: Change | undefined): Renames {
  if (!change?.base) return new Map();
  const { files, base, after } = change;
  const added = files.flatMap(({ status, path }) => (status === "added" ? path : []));
  const sides = { before: commitView(after.repo, base), after, added };
  const renamed = files.filter(({ status, isGuess }) => status === "renamed" && !isGuess);
  return new Map(renamed.map(({ oldPath: from, path: to }) => [from, { from, to, ...sides }]));
}

/** Adds the committed renames of some paths, following each to where it is today. The latest event for a path stands. */
export function withCommittedRenames(view: RepoView, known: Renames, sought: Sought): Renames {
  const renames = new Map(known);
  let wanted = sought;
  for (let hop = 0; hop < MAX_HOPS && (wanted.paths.length || wanted.endings?.length); hop++) {
    const arrivals: string[] = [];
    for (const move of removalsTouching(view, wanted)) {
      if (renames.has(move.from)) continue;
      renames.set(move.from, move);
      arrivals.push(move.to);
    }
    wanted = { paths: arrivals.filter((path) => path && !view.kind(path) && !renames.has(path)) };
  }
  return new Map([...renames].filter(([, { to }]) => to));
}

/** A folder has moved when every file that left it kept its place below one new folder. */
function movedFolder(renames: Renames, folder: string): string | undefined {
  const homes = new Set<string>();
  for (const { from, to } of proven([...renames.values()].filter(({ from }) => from.startsWith(`${folder}/`)))) {
    const inside = from.slice(folder.length);
    // A file that also changed its name says nothing against the others.
    if (to.endsWith(inside)) homes.add(to.slice(0, -inside.length));
    else if (`/${to}`.endsWith(inside.slice(inside.lastIndexOf("/")))) return undefined;
  }
  return homes.size === 1 ? [...homes][0] : undefined;
}

/** A file whose content proves nothing, such as an empty `__init__.py`, is followed only where its whole folder went. */
function movedFile(renames: Renames, move: Move): string | undefined {
  if (proven([move]).length) return move.to;
  const folder = parentOf(move.from);
  const home = move.after.kind(folder) ? undefined : movedFolder(renames, folder);
  const path = `${home}/${fileNameOf(move.from)}`;
  return home && move.after.kind(path) && !move.before.kind(path) ? path : undefined;
}

/** Where a file or folder that has gone is now, if git shows it beyond doubt. */
export function destinationOf(view: RepoView, renames: Renames, path: string): string | undefined {
  let current: string | undefined = path;
  for (let hop = 0; hop <= MAX_HOPS && current && !view.kind(current); hop++) {
    const move = renames.get(current);
    current = move ? movedFile(renames, move) : movedFolder(renames, current);
  }
  return current && view.kind(current) ? current : undefined;
}

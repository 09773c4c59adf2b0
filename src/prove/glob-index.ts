import { type Glob, parseGlob, pathMatcher } from "../policy/globs.ts";
import type { RepoView } from "../repo/view.ts";
import { hasWildcard } from "../shell/wildcard.ts";
import { groupBy, once, unique } from "../util/collections.ts";
import { fileNameOf } from "../util/paths.ts";

/** A repository's files by the names in their paths, so that a rule's globs are not tried on every file. */
export class GlobIndex {
  readonly #view: RepoView;
  readonly #byName = once(() => groupBy(this.#view.files, (path) => path.normalize("NFC").split("/")));

  constructor(view: RepoView) {
    this.#view = view;
  }

  /** The files that have the rarest of the names which a glob spells out. */
  #candidates({ segments }: Glob): readonly string[] {
    const lists = segments.filter((name) => !hasWildcard(name)).map((name) => this.#byName().get(name) ?? []);
    return lists.sort((a, b) => a.length - b.length)[0] ?? this.#view.files;
  }

  /** In no particular order. */
  matching(globs: string[], except: string[] = []): string[] {
    const candidates = globs.flatMap(parseGlob).flatMap((glob) => this.#candidates(glob));
    return unique(candidates).filter(pathMatcher(globs, except));
  }

  hasMatch(glob: string): boolean {
    const matches = pathMatcher([glob]);
    return parseGlob(glob).some((alternative) => this.#candidates(alternative).some(matches));
  }

  hasFileNamed(name: string): boolean {
    return (this.#byName().get(name.normalize("NFC")) ?? []).some((path) => fileNameOf(path) === name);
  }
}

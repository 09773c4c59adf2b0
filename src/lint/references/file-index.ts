import { fileKind } from "../../markdown/references/notation.ts";
import type { RepoView } from "../../repo/view.ts";
import { expandBraces, matchName, matchSequence } from "../../shell/wildcard.ts";
import { groupBy, remembered } from "../../util/collections.ts";
import { fileNameOf, parentOf, stemOf, withoutExtension } from "../../util/paths.ts";

const MAX_WILDCARDS = 6;
const MAX_SCANS = 24;

/** Equal for names that differ only in case, separators or extension. */
function likenessOf(path: string): string {
  return stemOf(path).toLowerCase().replace(/[-_]/g, "");
}

/** Finds a view's files and folders by name. Each table is built on first use. */
export class FileIndex {
  static readonly #ofView = new WeakMap<RepoView, FileIndex>();
  readonly view: RepoView;
  readonly #tables = new Map<string, Map<string, string[]>>();
  readonly #globs = new Map<string, string[]>();
  readonly #folders = new Map<string, string[]>();
  #paths?: string[];
  readonly #scans = new Map<string, string[]>();
  readonly #extensions = new Map<string, boolean>();

  private constructor(view: RepoView) {
    this.view = view;
  }

  static of(view: RepoView): FileIndex {
    const index = FileIndex.#ofView.get(view) ?? new FileIndex(view);
    FileIndex.#ofView.set(view, index);
    return index;
  }

  get #all(): string[] {
    this.#paths ??= this.view.files.concat([...this.view.folders]);
    return this.#paths;
  }

  /** A table costs more than a few scans, and a change to one doc asks few questions. */
  #lookUp(table: string, keyOf: (path: string) => string, key: string, mayMatch: (path: string) => boolean): string[] {
    const question = `${table} ${key}`;
    if (this.#scans.has(question) || this.#scans.size < MAX_SCANS) {
      return remembered(this.#scans, question, () => this.#all.filter((path) => mayMatch(path) && keyOf(path) === key));
    }
    const byKey = remembered(this.#tables, table, () => groupBy(this.#all, (path) => [keyOf(path)]));
    return byKey.get(key) ?? [];
  }

  named(name: string): string[] {
    return this.#lookUp("name", fileNameOf, name, (path) => path.endsWith(name));
  }

  namedLike(name: string): string[] {
    const likeness = likenessOf(name);
    const opening = new RegExp([...(/^[a-z\d]{0,8}/.exec(likeness)?.[0] ?? "")].join("[-_]*"), "i");
    return this.#lookUp("likeness", likenessOf, likeness, (path) => opening.test(path));
  }

  childrenOf(folder: string): string[] {
    return this.#lookUp("parent", parentOf, folder, (path) => path.startsWith(folder));
  }

  /** The paths that end in these whole segments. */
  endingIn(suffix: string): string[] {
    const tail = `/${suffix}`;
    return this.named(fileNameOf(suffix)).filter((path) => path === suffix || path.endsWith(tail));
  }

  /** The files that an import of this path would find: the same path with any extension. */
  withExtension(suffix: string): string[] {
    return this.namedLike(`${fileNameOf(suffix)}.x`).filter(
      (path) => fileKind(path) === "source" && `/${withoutExtension(path)}`.endsWith(`/${suffix}`),
    );
  }

  hasExtension(extension: string): boolean {
    const endings = [`.${extension}`, `.${extension.toUpperCase()}`] as const;
    const isUsed = () => this.view.files.some((path) => path.endsWith(endings[0]) || path.endsWith(endings[1]));
    return extension !== "" && remembered(this.#extensions, extension, isUsed);
  }

  /** A folder and all that lies in it. */
  #within(folder: string): string[] {
    if (!folder) return this.#all;
    const prefix = `${folder}/`;
    const narrowed = () => this.#within(parentOf(folder)).filter((path) => path.startsWith(prefix) || path === folder);
    return this.view.kind(folder) ? remembered(this.#folders, folder, narrowed) : [];
  }

  /** Brackets are not special, since they are common in the names of routes. */
  matching(glob: string): string[] {
    return remembered(this.#globs, glob, () => {
      if (glob.split(/\*+|\{/).length > MAX_WILDCARDS + 1) return [];
      const candidates = this.#within(parentOf(glob.slice(0, glob.search(/[*{[?]|$/))));
      const literals = glob.split(/\/?\*+\/?|\{.*\}/);
      const choices = expandBraces(glob.replaceAll("[", "?")).map((choice) => choice.split("/"));
      const matches = (names: string[]) => choices.some((choice) => matchSequence(choice, names, "**", matchName));
      return candidates.filter((path) => literals.every((part) => path.includes(part)) && matches(path.split("/")));
    });
  }
}

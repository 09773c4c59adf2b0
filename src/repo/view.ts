import { posix } from "node:path";
import { NotDownloaded } from "./errors.ts";
import type { Repo } from "./repo.ts";

export type PathKind = "file" | "directory" | "symlink" | "submodule";

export interface Listed {
  kind: Exclude<PathKind, "directory">;
  /** The blob's id, where git already knows it. */
  id?: string;
}

/** A file above this size is read only when somebody asks for it, and is not kept in memory. */
export const LARGE_BYTES = 256 * 2 ** 10;
/** A larger file can only be data. */
export const LARGEST_TEXT = 32 * 2 ** 20;

export interface LargeFile {
  size: number;
  /** At least its first `limit` bytes. */
  read(limit: number): Buffer | Error;
}

/** A file's bytes (a link's are its target), why they cannot be read, or nothing when it is absent. */
export type Stored = Buffer | LargeFile | Error | undefined;

const isLarge = (stored: Stored): stored is LargeFile => stored !== undefined && "size" in stored;

/** Why these bytes are not the file's content: Git LFS has left only a pointer to it. */
export function lfsPointerFault(path: string, bytes: Buffer): NotDownloaded | undefined {
  const isPointer = bytes.length < 1024 && /^version \S+\r?\noid sha256:/.test(bytes.toString("latin1", 0, 100));
  return isPointer ? new NotDownloaded(`${path} is only a Git LFS pointer here. Run \`git lfs pull\`.`) : undefined;
}

/** What differs between the work tree, the index and a commit. */
export interface Store {
  readonly name: "worktree" | "index" | "commit";
  list(under?: string[]): Map<string, Listed>;
  read(paths: string[]): Stored[];
  ignored(paths: string[]): Set<string>;
  /** A file's content id, where the store knows it without a listing. */
  idOf?(path: string): string | undefined;
}

const MAX_LINK_HOPS = 40;
const SHA256_DIGITS = 64;
const decoder = new TextDecoder();

/** The kind of UTF-16 that a file's byte-order mark names. Visual Studio and PowerShell may save in it. */
export const utf16Of = (bytes: Buffer): string | undefined =>
  ({ fffe: "utf-16le", feff: "utf-16be" })[bytes.toString("hex", 0, 2)];

/** A file's text, without its byte-order mark. Offsets in the model count in this text. */
export function decode(bytes: Buffer): string {
  const utf16 = utf16Of(bytes);
  return (utf16 ? new TextDecoder(utf16) : decoder).decode(bytes);
}

export function blobId(bytes: Buffer, hash: "sha1" | "sha256" = "sha1"): string {
  // Loading this module takes milliseconds, and a hook seldom needs it.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash(hash).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** The id that this repository's git gives to some content. */
export const contentIdOf = (bytes: Buffer, { head }: Repo): string =>
  blobId(bytes, head?.length === SHA256_DIGITS ? "sha256" : "sha1");

/**
 * A read-only view of the work tree, the index or a commit. Paths are relative to the root, with forward slashes and
 * exact letter case. Reading a file, or listing a folder, does not list the whole repository.
 */
export class RepoView {
  readonly repo: Repo;
  readonly source: Store["name"];
  readonly #store: Store;
  readonly #stored = new Map<string, Stored>();
  #listing?: Map<string, Listed>;
  #files?: string[];
  #lastRead?: { path: string; text?: string };
  #folders?: Set<string>;

  constructor(repo: Repo, store: Store) {
    this.repo = repo;
    this.source = store.name;
    this.#store = store;
  }

  get listing(): ReadonlyMap<string, Listed> {
    this.#listing ??= this.#store.list();
    return this.#listing;
  }

  /** Every file, link and submodule. In the work tree: tracked and untracked, but not ignored. */
  get files(): readonly string[] {
    this.#files ??= [...this.listing.keys()];
    return this.#files;
  }

  get folders(): ReadonlySet<string> {
    if (this.#folders) return this.#folders;
    this.#folders = new Set();
    let previous = "/";
    for (const file of this.files) {
      // Files come sorted, so most lie beside the one before.
      if (file.startsWith(previous) && !file.includes("/", previous.length)) continue;
      previous = file.slice(0, file.lastIndexOf("/") + 1);
      for (let end = file.lastIndexOf("/"); end > 0; end = file.lastIndexOf("/", end - 1)) {
        const folder = file.slice(0, end);
        if (this.#folders.has(folder)) break;
        this.#folders.add(folder);
      }
    }
    return this.#folders;
  }

  /** What lies at or below the given paths. */
  under(paths: string[]): Map<string, Listed> {
    if (!this.#listing) return this.#store.list(paths);
    const prefixes = paths.map((path) => `${path}/`);
    const inside = (file: string) => paths.includes(file) || prefixes.some((prefix) => file.startsWith(prefix));
    return new Map(this.files.filter(inside).map((file) => [file, this.#listing?.get(file) as Listed]));
  }

  kind(path: string): PathKind | undefined {
    return this.listing.get(path)?.kind ?? (path === "" || this.folders.has(path) ? "directory" : undefined);
  }

  /** Where a path leads through symlinks; nothing if it is absent, loops or leaves the repository. */
  realPath(path: string): string | undefined {
    let current = path;
    for (let hop = 0; hop < MAX_LINK_HOPS; hop++) {
      const kind = this.kind(current);
      if (kind && kind !== "symlink") return current;
      const link = this.listedAncestor(current);
      const target = link && this.kind(link) === "symlink" && this.read(link);
      if (!link || !target || posix.isAbsolute(target)) return undefined;
      current = posix.join(posix.dirname(link), target, current.slice(link.length)).replace(/^\.$|\/$/, "");
    }
    return undefined;
  }

  /** The link, submodule or file that a path is, or passes through. */
  listedAncestor(path: string): string | undefined {
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      if (this.listing.has(path.slice(0, end))) return path.slice(0, end);
    }
    return undefined;
  }

  /** Reads many files in one go, so that each later `read` is free. */
  prefetch(paths: readonly string[]): void {
    // The work tree also holds ignored files, but git has nothing that it does not list.
    const known = this.source === "worktree" ? undefined : this.#listing;
    const unread = paths.filter((path) => !this.#stored.has(path) && (known?.has(path) ?? true));
    for (const [index, file] of this.#store.read(unread).entries()) this.#stored.set(unread[index] as string, file);
  }

  /** What the store has for a path, without reading a large file. */
  stored(path: string): Stored {
    if (!this.#stored.has(path)) this.prefetch([path]);
    return this.#stored.get(path);
  }

  /** In bytes; nothing for a file that is absent or unreadable. */
  size(path: string): number | undefined {
    const stored = this.stored(path);
    return stored instanceof Buffer ? stored.length : isLarge(stored) ? stored.size : undefined;
  }

  /** A file's bytes up to `limit`, the reason that it is unreadable, or nothing when it is absent. Links are not followed. */
  bytes(path: string, limit = Infinity): Buffer | Error | undefined {
    const stored = this.stored(path);
    const bytes = isLarge(stored) ? stored.read(Math.min(limit, stored.size)) : stored;
    if (!(bytes instanceof Buffer)) return bytes;
    return lfsPointerFault(path, bytes) ?? (bytes.length > limit ? bytes.subarray(0, limit) : bytes);
  }

  /** Nothing for a file that is absent, unreadable or too large to be text. */
  read(path: string): string | undefined {
    // Many questions in a row are about one file, and a large one is not kept as bytes.
    if (this.#lastRead?.path !== path) {
      const bytes = (this.size(path) ?? 0) <= LARGEST_TEXT && this.bytes(path);
      this.#lastRead = { path, text: bytes instanceof Buffer ? decode(bytes) : undefined };
    }
    return this.#lastRead.text;
  }

  /** A file's content id, where git knows it without the file being read. */
  knownId(path: string): string | undefined {
    return this.#listing ? this.#listing.get(path)?.id : this.#store.idOf?.(path);
  }

  /** Equal for equal content, in every view. */
  contentId(path: string): string | undefined {
    const known = this.knownId(path);
    if (known) return known;
    const stored = this.stored(path);
    const bytes = isLarge(stored) ? stored.read(stored.size) : stored;
    return bytes instanceof Buffer ? contentIdOf(bytes, this.repo) : undefined;
  }

  /** Which of these paths git ignores, whether or not they exist. A final slash says that a path is a folder. */
  ignored(paths: string[]): Set<string> {
    return paths.length ? this.#store.ignored([...new Set(paths)]) : new Set();
  }
}

// Work that saw the repository only through one view has the same result for as long as the view gives the same answers.
import fs from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import type { Repo } from "./repo.ts";
import { workTreeStore } from "./stores.ts";
import { RepoView, type Stored } from "./view.ts";

/** What a view of the work tree was asked, with a checksum of each answer. Plain JSON. */
export interface Observations {
  /** Stands for HEAD, the index and the list of files. */
  state: string;
  files: Record<string, string>;
  ignored: Record<string, boolean>;
}

function checksumOf(stored: Stored): string {
  const content = stored && "read" in stored ? stored.read(stored.size) : stored;
  return content instanceof Buffer ? `${content.length} ${crc32(content)}` : String(content);
}

export class ObservedWorkTree {
  readonly view: RepoView;
  readonly #store;
  readonly #state: string;
  readonly #files = new Map<string, Stored>();
  readonly #ignored = new Map<string, boolean>();

  constructor(repo: Repo & { gitDir: string }) {
    const store = workTreeStore(repo);
    this.#store = store;
    this.view = new RepoView(repo, {
      ...store,
      read: (paths) => {
        const found = store.read(paths);
        for (const [at, file] of paths.entries()) this.#files.set(file, found[at]);
        return found;
      },
      ignored: (paths) => {
        const ignored = store.ignored(paths);
        for (const file of paths) this.#ignored.set(file, ignored.has(file));
        return ignored;
      },
    });
    const index = fs.statSync(process.env.GIT_INDEX_FILE ?? path.join(repo.gitDir, "index"), { throwIfNoEntry: false });
    const listed = Array.from(this.view.listing, ([file, { kind }]) => (kind === "file" ? file : `${file}\0${kind}`));
    this.#state = [repo.head, index?.mtimeMs, index?.size, listed.length, crc32(listed.join("\0"))].join();
  }

  get observations(): Observations {
    const files = Array.from(this.#files, ([file, stored]) => [file, checksumOf(stored)]);
    return { state: this.#state, files: Object.fromEntries(files), ignored: Object.fromEntries(this.#ignored) };
  }

  /** Whether every answer is still what it was. */
  agreesWith({ state, files, ignored }: Observations): boolean {
    if (state !== this.#state) return false;
    const paths = Object.keys(files);
    if (this.#store.read(paths).some((stored, at) => checksumOf(stored) !== files[paths[at] as string])) return false;
    const asked = Object.keys(ignored);
    const nowIgnored = asked.length ? this.#store.ignored(asked) : new Set();
    return asked.every((file) => nowIgnored.has(file) === ignored[file]);
  }
}

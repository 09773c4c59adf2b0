import { HarnessError, NotDownloaded } from "../repo/errors.ts";
import type { RepoView } from "../repo/view.ts";
import {
  type FileEdit,
  type PlannedWrite,
  plannedWrite,
  readForEdit,
  realFile,
  withLineEndsOf,
} from "../repo/write.ts";

interface DraftFile extends FileEdit {
  before: string | null;
  /** Why it cannot be edited, which matters only once somebody wants to. */
  obstacle?: HarnessError;
}

function readStaged(view: RepoView, path: string): string | undefined {
  if (view.kind(path) !== "file") return undefined;
  const bytes = view.bytes(path);
  if (bytes instanceof NotDownloaded) throw bytes;
  return view.read(path);
}

/** Edits piled up in memory over the work tree or the index. A link and its target are one file. */
export class PendingFiles {
  readonly #view: RepoView;
  readonly #byPath = new Map<string, DraftFile>();
  readonly #edited = new Set<DraftFile>();

  constructor(view: RepoView) {
    this.#view = view;
  }

  read(path: string): string | undefined {
    const { content, obstacle } = this.#open(path);
    // A generator that took such a file for a missing one would plan to replace it.
    if (obstacle instanceof NotDownloaded) throw obstacle;
    return content ?? undefined;
  }

  /** An existing file keeps its line ends, so a CRLF checkout is not out of date. */
  edit({ path, content, executable }: FileEdit): void {
    const file = this.#open(path);
    if (file.obstacle && content !== null) throw file.obstacle;
    const unchanged = content?.replaceAll("\r\n", "\n") === file.before?.replaceAll("\r\n", "\n");
    const allCrlf = file.before !== null && !/(?<!\r)\n/.test(file.before);
    file.content = unchanged ? file.before : content && allCrlf ? withLineEndsOf(file.before ?? "", content) : content;
    file.executable ||= executable;
    this.#edited.add(file);
  }

  /** In the order in which the files were first edited. */
  get writes(): PlannedWrite[] {
    return [...this.#edited]
      .filter(({ before, content }) => before !== content)
      .map((file) => plannedWrite(file, file.before));
  }

  #open(path: string): DraftFile {
    const file = this.#byPath.get(path) ?? this.#load(path);
    this.#byPath.set(path, file).set(file.path, file);
    return file;
  }

  #load(path: string): DraftFile {
    const view = this.#view;
    const inWorkTree = view.source === "worktree";
    try {
      const real = inWorkTree ? realFile(view.repo, path) : view.realPath(path);
      const known = real && this.#byPath.get(real);
      if (known) return known;
      const before = (real && (inWorkTree ? readForEdit(view.repo, real) : readStaged(view, real))) ?? null;
      return { path: real ?? path, before, content: before };
    } catch (error) {
      if (!(error instanceof HarnessError)) throw error;
      return { path, before: null, content: null, obstacle: error };
    }
  }
}

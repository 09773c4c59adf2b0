import { HarnessError } from "../repo/errors.ts";
import type { RepoView } from "../repo/view.ts";
import { type FileEdit, type PlannedWrite, readForEdit, realFile, withLineEndsOf } from "../repo/write.ts";

interface DraftFile extends FileEdit {
  before: string | null;
  /** Why it cannot be edited, which matters only once somebody wants to. */
  obstacle?: HarnessError;
}

/** Edits piled up in memory over the work tree or the index. A link and its target are one file. */
export class Draft {
  readonly #view: RepoView;
  readonly #byPath = new Map<string, DraftFile>();

  constructor(view: RepoView) {
    this.#view = view;
  }

  read(path: string): string | undefined {
    return this.#open(path).content ?? undefined;
  }

  /** An existing file keeps its line ends, so a CRLF checkout is not out of date. */
  edit({ path, content, executable }: FileEdit): void {
    const file = this.#open(path);
    if (file.obstacle && content !== null) throw file.obstacle;
    const unchanged = content?.replaceAll("\r\n", "\n") === file.before?.replaceAll("\r\n", "\n");
    const allCrlf = file.before !== null && !/(?<!\r)\n/.test(file.before);
    file.content = unchanged ? file.before : content && allCrlf ? withLineEndsOf(file.before ?? "", content) : content;
    file.executable ||= executable;
  }

  get writes(): PlannedWrite[] {
    return [...new Set(this.#byPath.values())]
      .filter(({ before, content }) => before !== content)
      .map((file) => ({
        ...file,
        action: file.before === null ? "create" : file.content === null ? "delete" : "update",
      }));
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
      const before = (real && (inWorkTree ? readForEdit(view.repo, real) : view.read(real))) ?? null;
      return { path: real ?? path, before, content: before };
    } catch (error) {
      if (!(error instanceof HarnessError)) throw error;
      return { path, before: null, content: null, obstacle: error };
    }
  }
}

import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { HarnessError } from "./errors.ts";
import type { Repo } from "./repo.ts";
import { decode } from "./view.ts";

/** A file as a generator wants it: its text without a byte-order mark, or `null` for no file. */
export interface FileEdit {
  path: string;
  content: string | null;
  executable?: boolean;
}

export interface PlannedWrite extends FileEdit {
  action: "create" | "update" | "delete";
  before: string | null;
}

const BOM = "\uFEFF";

/** The file that a write would reach, which must lie inside the repository. */
function destination(repo: Repo, file: string): string {
  let existing = path.resolve(repo.root, file);
  let real: string;
  try {
    while (!fs.lstatSync(existing, { throwIfNoEntry: false })) existing = path.dirname(existing);
    real = path.join(fs.realpathSync(existing), path.relative(existing, path.resolve(repo.root, file)));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new HarnessError(`${file} cannot be written: its path has a broken link or a file for a folder (${code}).`);
  }
  if (real.startsWith(repo.root + path.sep)) return real;
  throw new HarnessError(`${file} leads outside the repository, so nothing was written. Replace the link with a file.`);
}

/** A file's path from the root once links are followed, whether or not it exists. */
export function realFile(repo: Repo, file: string): string {
  return path.relative(repo.root, destination(repo, file)).replaceAll(path.sep, "/");
}

function bytesOf(repo: Repo, file: string): Buffer | undefined {
  const target = destination(repo, file);
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new HarnessError(`${file} is not a regular file. Move it out of the way.`);
  return stats && fs.readFileSync(target);
}

/** The text that an edit starts from: links followed, ignored files included. */
export function readForEdit(repo: Repo, file: string): string | undefined {
  const bytes = bytesOf(repo, file);
  if (bytes && !isUtf8(bytes))
    throw new HarnessError(`${file} is not UTF-8, so an edit would damage it. Save it as UTF-8.`);
  return bytes && decode(bytes);
}

/** New text for a file, with the line ends that the file already has. */
export function withLineEndsOf(existing: string | undefined, text: string): string {
  return existing?.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text;
}

/** The edits that would change something. Throws, before anything is written, if one is unsafe. */
export function planWrites(repo: Repo, edits: readonly FileEdit[]): PlannedWrite[] {
  return edits.flatMap((edit): PlannedWrite[] => {
    const before = readForEdit(repo, edit.path) ?? null;
    if (before === edit.content) return [];
    return [{ ...edit, before, action: before === null ? "create" : edit.content === null ? "delete" : "update" }];
  });
}

function remove(repo: Repo, file: string): void {
  fs.rmSync(path.join(repo.root, file), { force: true });
  for (let folder = path.dirname(file); folder !== "."; folder = path.dirname(folder)) {
    const absolute = path.join(repo.root, folder);
    if (!fs.lstatSync(absolute).isDirectory() || fs.readdirSync(absolute).length) break;
    fs.rmdirSync(absolute);
  }
}

/** Each write is atomic, and keeps the file's mode and byte-order mark. */
export function applyWrites(repo: Repo, writes: readonly PlannedWrite[]): void {
  for (const { path: file, content, before, executable } of writes) {
    const current = bytesOf(repo, file);
    const text = current ? decode(current) : null;
    if (text === content) continue;
    if (text !== before)
      throw new HarnessError(`${file} changed while harness-spec was working. Run the command again.`);
    try {
      if (content === null) remove(repo, file);
      else {
        const target = destination(repo, file);
        const mark = current?.toString("utf8", 0, 3) === BOM ? BOM : "";
        fs.mkdirSync(path.dirname(target), { recursive: true });
        writeFileAtomic.sync(target, mark + content, executable && !current ? { mode: 0o755 } : {});
      }
    } catch (error) {
      throw new HarnessError(`${file} could not be written and is as it was: ${(error as Error).message}`);
    }
  }
}

import fs from "node:fs";
import path from "node:path";
import { errorAt, type Finding } from "../model/finding.ts";
import type { RepoView } from "../repo/view.ts";
import { type FileEdit, readForEdit } from "../repo/write.ts";
import { appendLines } from "./git-hooks/lines.ts";

/** Exempts these files, and nothing beside them, from patterns such as `*.json` or `specs/`. */
export function unignore(view: RepoView, paths: string[]): FileEdit[] {
  const foldersOf = (file: string) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
  const pattern = (file: string) => `/${file.replace(/[*?[\\]/g, "\\$&")}`;
  const folders = [...new Set(paths.flatMap(foldersOf))];
  // With its slash, a folder also matches `specs/*`, which leaves it open. Git knows an existing one without it.
  const asked = (folder: string) => (fs.existsSync(path.join(view.repo.root, folder)) ? folder.slice(0, -1) : folder);
  const ignored = view.ignored([...paths, ...folders.map(asked)]);
  const exempt = paths.filter((file) => ignored.has(file)).map((file) => `!${pattern(file)}`);
  if (!exempt.length) return [];
  // Git does not look into an ignored folder, so it is opened, and then all that it holds is ignored again.
  const opened = folders
    .filter((folder) => ignored.has(asked(folder)))
    .flatMap((folder) => [`!${pattern(folder)}`, `${pattern(folder)}*`]);
  const text = readForEdit(view.repo, ".gitignore") ?? "";
  return [{ path: ".gitignore", content: appendLines(text, [...opened, ...exempt]) }];
}

export function ignoredNotes(paths: string[]): string[] {
  const files = paths.join(" ");
  return files
    ? [`Git ignores some generated files, so other clones lack them. To share them: git add --force ${files}`]
    : [];
}

/** Specs on disk that git ignores, which no command sees. Many projects ignore `specs/` for drafts of other kinds. */
export function ignoredSpecs(view: RepoView): Finding[] {
  const folder = path.join(view.repo.root, "specs");
  if (view.source !== "worktree" || !fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const files = fs.readdirSync(folder).map((name) => `specs/${name}`);
  const unseen = files.filter(
    (file) => file.endsWith(".md") && !view.kind(file) && /^rule:/m.test(view.read(file) ?? ""),
  );
  return unseen.map((file) => ({
    ...errorAt(
      "ignored-spec",
      file,
      undefined,
      `Git ignores this spec, so it does nothing. Run: git add --force ${file}`,
    ),
    severity: "warning",
  }));
}

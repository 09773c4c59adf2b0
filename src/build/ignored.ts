import fs from "node:fs";
import path from "node:path";
import { errorAt, type Finding } from "../model/finding.ts";
import type { RepoView } from "../repo/view.ts";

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

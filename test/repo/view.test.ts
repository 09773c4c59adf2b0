import fs from "node:fs";
import { expect, test } from "vitest";
import { openChange } from "../../src/repo/change.ts";
import { findRepo } from "../../src/repo/repo.ts";
import { commitView, indexView, workTreeView } from "../../src/repo/stores.ts";
import { scratch } from "../support/scratch.ts";

test("the three views each show their own state, from a subfolder", () => {
  const project = scratch({ "a/kept.md": "committed", "gone.md": "", ".gitignore": "out/\n" });
  project.write({ "a/kept.md": "staged" });
  project.git("add", "-A");
  project.write({ "a/kept.md": "\uFEFFedited", "gone.md": null, "new é.md": "", "out/x": "" });
  const repo = findRepo(project.path("a"));
  const views = [commitView(repo, "HEAD"), indexView(repo), workTreeView(repo)];
  expect(views.map((view) => view.read("a/kept.md"))).toEqual(["committed", "staged", "edited"]);
  expect(views.map((view) => [...view.under(["a"]).keys()])).toEqual(Array(3).fill(["a/kept.md"]));
  expect(views.map((view) => view.kind("gone.md"))).toEqual(["file", "file", undefined]);
  expect(views[2].files.toSorted()).toEqual([".gitignore", "a/kept.md", "new é.md"]);
  expect([...views[2].ignored(["out/y", "a/y"])]).toEqual(["out/y"]);
});

test("links are followed inside the repository, and loops end", () => {
  const project = scratch({ "docs/a.md": "" });
  for (const [link, target] of Object.entries({ alias: "docs", loop: "loop", out: ".." })) {
    fs.symlinkSync(target, project.path(link));
  }
  project.commit();
  const repo = findRepo(project.root);
  for (const view of [commitView(repo, "HEAD"), indexView(repo), workTreeView(repo)]) {
    const paths = ["alias/a.md", "loop", "out/project"];
    expect(paths.map((path) => view.realPath(path))).toEqual(["docs/a.md", undefined, undefined]);
  }
});

test("a folder without git is rooted at its outermost instruction file", () => {
  const project = scratch({ "AGENTS.md": "", "a/AGENTS.md": "", "node_modules/x/y.md": "" }, { git: false });
  expect(workTreeView(findRepo(project.path("a"))).files.toSorted()).toEqual(["AGENTS.md", "a/AGENTS.md"]);
});

test("a change has its renames and untracked files, also before the first commit", () => {
  const project = scratch({ "old.txt": "some text\n" }, { commit: false });
  const repo = findRepo(project.root);
  expect(openChange(repo).files).toEqual([{ path: "old.txt", oldPath: "old.txt", status: "added" }]);
  project.commit();
  project.git("mv", "old.txt", "new.txt");
  project.write({ "extra.txt": "" });
  expect(openChange(repo, { staged: true }).files).toEqual([
    { path: "new.txt", oldPath: "old.txt", status: "renamed" },
  ]);
  expect(openChange(repo).files.map(({ path }) => path)).toEqual(["new.txt", "extra.txt"]);
});

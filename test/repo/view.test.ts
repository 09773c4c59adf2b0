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
  expect(openChange(findRepo(project.root)).files).toEqual([{ path: "old.txt", oldPath: "old.txt", status: "added" }]);
  project.commit();
  const repo = findRepo(project.root);
  project.git("mv", "old.txt", "new.txt");
  project.write({ "extra.txt": "" });
  expect(openChange(repo, { staged: true }).files).toEqual([
    { path: "new.txt", oldPath: "old.txt", status: "renamed" },
  ]);
  expect(openChange(repo).files.map(({ path }) => path)).toEqual(["new.txt", "extra.txt"]);
});

test("the base of a staged change holds what its commit holds, whatever the index and the disk do", () => {
  const names = ["kept.md", "edited.md", "unstaged.md", "gone.md", "moved.md", "linked.md", "src/a.ts", "src/b.ts"];
  const project = scratch(Object.fromEntries(names.map((name) => [name, `${name} as committed\n`])));
  project.git("mv", "moved.md", "arrived.md");
  project.write({ "edited.md": "staged\n", "gone.md": null, "linked.md": null, "new.md": "", "src/b.ts": "staged\n" });
  fs.symlinkSync("kept.md", project.path("linked.md"));
  project.git("add", "-A");
  project.write({ "unstaged.md": "only on disk\n", "edited.md": "only on disk\n" });
  const repo = findRepo(project.root);
  const paths = [...names, "arrived.md", "new.md"];
  const contents = (view) => paths.map((path) => [path, view.read(path), view.contentId(path)]);
  const kinds = (view) => paths.map((path) => view.kind(path));
  const { before, after } = openChange(repo, { staged: true });
  const commit = commitView(repo, "HEAD");
  expect(kinds(after).filter(Boolean)).toHaveLength(8);
  expect([after.read("unstaged.md"), after.read("edited.md")]).toEqual(["unstaged.md as committed\n", "staged\n"]);
  expect(contents(before)).toEqual(contents(commit));
  expect(kinds(before)).toEqual(kinds(commit));
});

test("equal content has one id in every view of a SHA-256 repository", () => {
  const project = scratch({ "test/a.png": "pixels" }, { git: false });
  project.git("init", "-q", "--object-format=sha256");
  project.commit();
  project.git("mv", "test/a.png", "test/b.png");
  const repo = findRepo(project.root);
  const { before, after } = openChange(repo, { staged: true });
  const ids = [after, workTreeView(repo)].map((view) => view.contentId("test/b.png"));
  expect(ids).toEqual(Array(2).fill(before.contentId("test/a.png")));
});

test("a damaged commit at HEAD does not hide the work tree", () => {
  const project = scratch({ "a.md": "text" });
  const { head } = findRepo(project.root);
  const object = `.git/objects/${head.slice(0, 2)}/${head.slice(2)}`;
  project.write({ [object]: null });
  project.write({ [object]: "garbled" });
  expect(workTreeView(findRepo(project.root)).read("a.md")).toBe("text");
});

const brokenIn = (project, args, options) =>
  project.json(args, options).findings.map(({ rule, file, text }) => `${rule} ${file} ${text}`);

test("a hook that changes folder still sees the whole repository", () => {
  const project = scratch({
    "AGENTS.md": "See [a](src/gone.ts).\n",
    "src/a.ts": "",
    "harness-spec.json": '{"runners":[]}',
  });
  const settings = [
    { GIT_DIR: project.path(".git") },
    { GIT_DIR: ".git", GIT_INDEX_FILE: ".git/index" },
    { GIT_DIR: "../.git", GIT_WORK_TREE: ".." },
  ];
  for (const env of settings) {
    expect(brokenIn(project, ["lint"], { cwd: "src", env })).toEqual(["broken-reference AGENTS.md src/gone.ts"]);
  }
});

test("a repository that git refuses is not taken for a plain folder", () => {
  const project = scratch({ "AGENTS.md": "" });
  const unsafe = project.run(["lint"], { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1", GIT_CONFIG_NOSYSTEM: "1" } });
  expect(unsafe).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^.*dubious ownership.*safe\.directory.*\n$/),
  });
  expect(project.run(["lint", "--staged"], { env: { PATH: "" } }).stderr).toContain("Install git");
  project.write({ ".git/config": "[broken" });
  expect(() => findRepo(project.root)).toThrow("bad config line");
});

test("a sparse checkout has the files that it left off the disk", () => {
  const project = scratch({ "docs/a.md": "left out", "src/b.md": "staged" });
  project.git("sparse-checkout", "set", "src");
  project.write({ "src/b.md": "edited" });
  const view = workTreeView(findRepo(project.root));
  expect(view.files.map((file) => view.read(file))).toEqual(["left out", "edited"]);
});

test("a file that is only intended for the index is not in it", () => {
  const project = scratch({ "was-empty.txt": "" });
  project.write({ "was-empty.txt": "edited", "intended.txt": "text" });
  project.git("add", "-N", "intended.txt");
  expect(indexView(findRepo(project.root)).files).toEqual(["was-empty.txt"]);
});

test("a link that became a file, or the reverse, counts before it is staged", () => {
  const project = scratch({ "AGENTS.md": "# Rules\n", "GEMINI.md": "# Copy\n" });
  for (const link of ["CLAUDE.md", "plain.md"]) fs.symlinkSync("AGENTS.md", project.path(link));
  project.commit();
  project.write({ "CLAUDE.md": null, "GEMINI.md": null, "plain.md": null });
  project.write({ "CLAUDE.md": "# Its own\n", "plain.md": "AGENTS.md" });
  fs.symlinkSync("AGENTS.md", project.path("GEMINI.md"));
  const view = workTreeView(findRepo(project.root));
  expect(["CLAUDE.md", "GEMINI.md", "plain.md"].map((file) => view.realPath(file))).toEqual([
    "CLAUDE.md",
    "AGENTS.md",
    "AGENTS.md",
  ]);
});

test("a doc with a merge conflict can be read from the index", () => {
  const project = scratch({ "AGENTS.md": "start\n" });
  project.git("checkout", "-qb", "other");
  project.write({ "AGENTS.md": "theirs\n" });
  project.commit();
  project.git("checkout", "-q", "main");
  project.write({ "AGENTS.md": "ours\n" });
  project.commit();
  expect(() => project.git("merge", "other")).toThrow();
  expect(brokenIn(project, ["lint", "--staged"])).toEqual([]);
});

import fs from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { removeLines } from "../../src/build/git-hooks/lines.ts";
import { unwireManifest, wireManifest } from "../../src/build/git-hooks/manifest.ts";
import { beforeGit } from "../../src/check/hook/before-git.ts";
import { stop } from "../../src/check/hook/stop.ts";
import { verify } from "../../src/check/verify/verify.ts";
import { findRepo } from "../../src/repo/repo.ts";
import { wireLefthook, wirePreCommit } from "../../src/setup/init/hook-edits.ts";
import { bash } from "../guard/hook.ts";
import { guardedProject } from "../support/guarded.ts";
import { CLI, scratch } from "../support/scratch.ts";
import { spec } from "./support.ts";

const SPECS = {
  "specs/always.md": spec("rule: verify\nrun: [exit 0]"),
  "specs/at-commit.md": spec("rule: verify\nbefore: commit\nfiles: src/**\nrun: [test ! -e src/bad]"),
  "specs/at-push.md": spec("rule: verify\nbefore: push\nfiles: docs/**\nrun: [test ! -e docs/bad]"),
};
const JOBS = ["lint", "check", "verify-commit", "verify-push"];
const soon = () => Date.now() + 60_000;

function pushed() {
  const project = scratch(SPECS);
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  const repo = findRepo(project.root);
  const ran = async (options) => (await verify(findRepo(project.root), options)).steps.map(({ rule }) => rule);
  return { project, repo, ran };
}

test("a step is due at its own moment, and only for its files", async () => {
  const { project, repo, ran } = pushed();
  expect(await ran({ before: "commit" })).toEqual([]);
  project.write({ "made-by-setup": "" });
  expect(await ran({ base: "HEAD" })).toEqual(["always", "at-commit", "at-push"]);
  project.write({ "src/bad": "", "docs/a": "" });
  expect(await stop(repo, "s", soon())).toEqual({});
  expect(await ran({ before: "commit" })).toEqual(["at-commit"]);
  project.git("add", "docs");
  expect(await ran({ before: "commit", staged: true })).toEqual([]);
  project.git("commit", "-qm", "Add docs");
  project.git("clean", "-qfd");
  expect(await ran({ before: "push" })).toEqual(["at-push"]);
  expect(await ran({ base: "origin/main" })).toEqual(["always", "at-push"]);
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  expect(await ran({ before: "push" })).toEqual([]);
});

test("steps that outlast the guard hold the call until verify has passed on the same files", async () => {
  const { project, repo } = pushed();
  project.write({ "src/a": "" });
  expect(await beforeGit(repo, ["commit"], 0)).toMatchObject({
    block: true,
    message: expect.stringContaining("harness-spec verify --before commit"),
  });
  await verify(repo, { before: "commit" });
  expect(await beforeGit(repo, ["commit"], 0)).toEqual({});
  project.write({ "src/bad": "" });
  expect((await beforeGit(repo, ["commit"], soon())).message).toContain("`test ! -e src/bad`");
});

test("each manager's config takes the verify hooks, and gives them up again", () => {
  const wire = (editor, text) => JOBS.reduce((rest, job) => editor(rest, job, { keys: ["hooks"] }), text);
  const lefthook = "pre-push:\n  commands:\n    own:\n      run: make\n";
  const hooks = parse(wire(wireLefthook, lefthook));
  expect(Object.keys(hooks["pre-commit"].commands).sort()).toEqual(["harness-spec", "harness-spec-verify"]);
  expect(hooks["pre-push"].commands["harness-spec-verify"].run).toContain("verify --before push");
  expect(removeLines("lefthook.yml", wire(wireLefthook, lefthook))).toBe(lefthook);

  const config = parse(wire(wirePreCommit, "repos:\n"));
  const stages = Object.fromEntries(config.repos.map(({ hooks: [{ id, stages }] }) => [id, stages]));
  expect(stages).toMatchObject({ "harness-spec-verify-commit": ["commit"], "harness-spec-verify-push": ["push"] });
  expect(config.default_install_hook_types).toEqual(["pre-commit", "commit-msg", "pre-push"]);

  const manifest = '{"hooks":{"pre-commit":"make"}}';
  expect(JSON.parse(wire(wireManifest, manifest)).hooks["pre-commit"]).toMatch(/--before commit.*lint --staged.*make$/);
  expect(JSON.parse(unwireManifest(wire(wireManifest, manifest), ["hooks"]))).toEqual(JSON.parse(manifest));
});

test("the guard runs due steps until init has wired the git hooks, which then stop a commit and a push", () => {
  const project = guardedProject(SPECS, { config: { runners: ["claude"], packs: [] }, installed: true });
  fs.mkdirSync(project.path("node_modules/.bin"));
  fs.writeFileSync(project.path("node_modules/.bin/harness-spec"), `#!/bin/sh\nexec node "${CLI}" "$@"\n`, {
    mode: 0o755,
  });
  project.git("init", "-q", "--bare", "../remote.git");
  project.git("remote", "add", "origin", "../remote.git");
  const gaps = () => project.run(["audit"]).stdout;
  project.write({ "src/bad": "" });
  expect(bash(project, "git add . && git commit -m a").permissionDecisionReason).toContain("test ! -e src/bad");
  expect(bash(project, "git push")).toBeUndefined();
  expect(gaps()).toContain("due before a commit or push");

  expect(project.run(["init", "--yes"]).code).toBe(0);
  expect(gaps()).not.toContain("due before a");
  expect(bash(project, "git commit -m a")).toBeUndefined();
  expect(bash(project, "git commit -n -m a").permissionDecision).toBe("deny");
  expect(() => project.commit()).toThrow(/test ! -e src\/bad/);
  project.write({ "src/bad": null, "docs/bad": "" });
  project.commit();
  const push = project.spawn("git", ["push", "origin", "HEAD"]);
  expect([push.code, push.stdout + push.stderr]).toEqual([1, expect.stringContaining("test ! -e docs/bad")]);
}, 120_000);

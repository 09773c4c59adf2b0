import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { removeLines } from "../../src/build/git-hooks/lines.ts";
import { wireLefthook, wirePreCommit, wireScript } from "../../src/setup/init/hook-edits.ts";
import { SOURCE, tryCommit, withPath } from "../build/support.ts";
import { CLI, scratch } from "../support/scratch.ts";

const DOCS = { "AGENTS.md": "# Demo\n\nSee [the guide](guide.md).\n", "guide.md": "# Guide\n" };
const THEIRS = "#!/bin/sh\necho theirs >&2\nexit 0\n";
const init = (made, options) => made.json(["init", "--yes", "--source", SOURCE], options);

function expectRefusal(made, cwd = ".") {
  const first = tryCommit(made, "Add the harness", { cwd });
  expect(first.code, first.output).toBe(0);
  made.write({ [`${cwd}/guide.md`]: null });
  expect(tryCommit(made, "Break", { cwd })).toMatchObject({ code: 1, output: expect.stringContaining("guide.md") });
  return first.output;
}

describe("plain git hooks", () => {
  test.each([".git/hooks", "tools/hooks"])("are wired in %s ahead of an existing hook, and unwired", (folder) => {
    const made = withPath(scratch(DOCS));
    made.write({ [`${folder}/pre-commit`]: THEIRS });
    fs.chmodSync(made.path(`${folder}/pre-commit`), 0o755);
    if (folder !== ".git/hooks") made.git("config", "core.hooksPath", folder);
    init(made);
    expect(expectRefusal(made)).toContain("theirs");
    made.run(["build", "--remove"]);
    expect(made.read(`${folder}/pre-commit`)).toBe(THEIRS);
    expect(made.exists(`${folder}/commit-msg`)).toBe(false);
  });

  test("are wired from a linked worktree, and find the main checkout's node_modules", () => {
    const made = withPath(scratch(DOCS), { installed: false });
    fs.mkdirSync(made.path("node_modules/.bin"), { recursive: true });
    fs.symlinkSync(CLI, made.path("node_modules/.bin/harness-spec"));
    made.git("worktree", "add", "-q", "../linked");
    init(made, { cwd: "../linked" });
    expectRefusal(made, "../linked");
    made.run(["build", "--remove"], { cwd: "../linked" });
    expect(made.exists(".git/hooks/pre-commit")).toBe(false);
  });

  test("let the commit through when the CLI is missing, and say how to install it", () => {
    const made = withPath(scratch(DOCS), { installed: false });
    expect(init(made).notes.join()).toContain("npm install --global");
    made.write({ "guide.md": null });
    expect(tryCommit(made)).toMatchObject({ code: 0, output: expect.stringContaining("npm install --global") });
  });

  test("are left alone in a folder that other repositories share", () => {
    const made = scratch(DOCS);
    made.git("config", "--global", "core.hooksPath", "~/hooks");
    expect(init(made).notes.join()).toContain("other repositories may share");
    expect(fs.existsSync(`${made.home}/hooks`)).toBe(false);
  });

  test.each([
    [".githooks/pre-push", "git config core.hooksPath .githooks"],
    [".husky/pre-commit", "npm run prepare"],
    ["lefthook.yml", "lefthook install"],
  ])("give way to %s, with the command that switches it on", (file, command) => {
    const made = scratch({ ...DOCS, [file]: "" });
    expect(init(made).notes.join()).toContain(command);
    expect(made.exists(".git/hooks/pre-commit")).toBe(false);
  });
});

const wireBoth = (wire, text) => wire(wire(text, "pre-commit"), "commit-msg");

test.each([
  [wireScript, ""],
  [wireScript, "#!/usr/bin/env bash"],
  [wireScript, '#!/bin/sh\n. "$(dirname "$0")/_/husky.sh"\n\nnpm test\n'],
  [wireLefthook, ""],
  [wireLefthook, "# Only a comment"],
  [wireLefthook, "pre-commit:\r\n  commands:\r\n    a:\r\n      run: a\r\n"],
  [wireLefthook, "---\npre-commit: # note\ncommit-msg:\n    scripts:\n        a.sh: { runner: sh }\n\n\n"],
  [wirePreCommit, ""],
  [wirePreCommit, "default_stages: [pre-push]\nrepos:\n  # About a\n  - repo: a\n    rev: v1"],
])("wiring is undone byte for byte: %#", (wire, text) => {
  const wired = wireBoth(wire, text);
  expect(wired).toMatch(/harness-spec lint --staged/);
  expect(wired).toMatch(/harness-spec check --staged --message-file/);
  expect(removeLines("file", wired)).toBe(text);
});

test.each([
  [wireScript, "#!/usr/bin/env python3\n"],
  [wireLefthook, "pre-commit: { commands: {} }\n"],
  [wireLefthook, "base: &base\n  commands: {}\npre-commit:\n  <<: *base\n"],
  [wirePreCommit, "repos: [\n"],
])("a file that cannot safely take the lines is not edited: %#", (wire, text) => {
  expect(wire(text, "pre-commit")).toBeUndefined();
});

test("removal keeps a command that the user has put under a key of ours", () => {
  const text = `${wireLefthook("", "commit-msg")}    mine:\n      run: x\n`;
  expect(parse(removeLines("lefthook.yml", text))).toEqual({ "commit-msg": { commands: { mine: { run: "x" } } } });
});

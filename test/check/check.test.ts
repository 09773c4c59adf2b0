import fs from "node:fs";
import { expect, test } from "vitest";
import { check } from "../../src/check/check.ts";
import { findRepo } from "../../src/repo/repo.ts";
import { scratch } from "../support/scratch.ts";
import { edit, rulesOf, spec, TOKEN } from "./support.ts";

const TEST = 'test("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
const KEEP = { "specs/keep.md": spec("rule: tests"), "a.test.js": TEST };
const checked = (project, scope) => check(findRepo(project.root), scope);
const skip = (project) => edit(project, "a.test.js", "test(", "test.skip(");

test("a finding has its place, the rule's advice, and an exit code, in every format", () => {
  const project = scratch({ ...KEEP, "src/x": "" });
  edit(project, "a.test.js", "3", "4");
  const finding = { rule: "keep", severity: "error", file: "a.test.js", line: 2, column: 3, spec: "specs/keep.md" };
  expect(project.json(["check"], { cwd: "src" })).toMatchObject({ code: 1, version: 1, findings: [finding] });
  expect(project.run(["check"]).stdout).toContain("toBe(3)`. Do it the other way.");
  expect(project.run(["check", "--format", "github"]).stdout).toMatch(/^::error file=a.test.js,line=2,col=3/);
  expect(JSON.parse(project.run(["check", "--format", "sarif"]).stdout).runs[0].results[0].ruleId).toBe("keep");
});

test.each(["ask", "warn"])("level %s is a warning", async (level) => {
  const project = scratch({ ...KEEP, "specs/keep.md": spec(`rule: tests\nlevel: ${level}`) });
  skip(project);
  expect((await checked(project)).findings).toMatchObject([{ severity: "warning", level }]);
});

test("--staged judges the index, and the default the work tree", async () => {
  const project = scratch(KEEP);
  skip(project);
  expect(rulesOf(await checked(project, { staged: true }))).toEqual([]);
  project.git("add", "-A");
  project.write({ "a.test.js": TEST });
  expect(rulesOf(await checked(project, { staged: true }))).toEqual(["keep"]);
  expect(rulesOf(await checked(project))).toEqual([]);
});

test("deleting a rule, or its pack, does not excuse the change", async () => {
  const project = scratch({ ...KEEP, "harness-spec.json": '{"packs": ["workflow/keep-tests"]}' });
  skip(project);
  project.write({ "specs/keep.md": null, "harness-spec.json": "{}", "specs/keep-tests.md": spec("rule: remind") });
  const changed = Array(3).fill("rules-changed");
  expect(rulesOf(await checked(project))).toEqual(["keep", "keep-tests", ...changed]);
});

test("with no commit, or no rule in it, check passes and says so; --all takes today's rules", async () => {
  const project = scratch({ "a.js": "debugger;\n" }, { commit: false });
  expect(project.run(["check"])).toMatchObject({ code: 0, stdout: expect.stringContaining("no commit yet") });
  project.commit();
  project.write({ "specs/no-debugger.md": spec("rule: code\nregex: debugger\nfiles: '*.js'"), "b.js": "debugger;\n" });
  expect(await checked(project)).toMatchObject({ findings: [], notes: [expect.stringContaining("no rule")] });
  expect((await checked(project, { all: true })).findings).toMatchObject([{ file: "a.js" }, { file: "b.js" }]);
});

test("a broken spec or config at the base is a warning, so that it can be repaired", async () => {
  const project = scratch({ ...KEEP, "specs/bad.md": spec("rule: tset"), "harness-spec.json": "{" });
  project.write({ "harness-spec.json": "{}" });
  const { findings } = await checked(project);
  expect(rulesOf({ findings })).toEqual(["rules-changed", "invalid-spec", "invalid-config"]);
  expect(findings.every(({ severity }) => severity === "warning")).toBe(true);
});

test("CI catches work that was committed with --no-verify", async () => {
  const project = scratch(KEEP);
  fs.writeFileSync(project.path(".git/hooks/commit-msg"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  project.git("switch", "-c", "work");
  skip(project);
  project.git("commit", "--no-verify", "-am", "Make it green");
  expect(rulesOf(await checked(project))).toEqual([]);
  expect(project.json(["check", "--base", "main"])).toMatchObject({ code: 1, findings: [{ rule: "keep" }] });
});

test("a waiver anywhere in the range excuses its rule, and the report shows it", async () => {
  const project = scratch(KEEP);
  project.git("switch", "-c", "work");
  skip(project);
  project.commit("Skip\n\nHarness-Allow: keep\nHarness-Allow: kep a typo");
  expect(await checked(project, { base: "main" })).toMatchObject({ findings: [{}], notes: { length: 2 } });
  project.commit("Squashed\n\n* Harness-Allow: keep the service is gone\n\nMore text");
  const report = project.run(["check", "--base", "main"]);
  expect(report).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("keep at a.test.js:1 (the service is gone)"),
  });
});

test("the message being committed counts, without its comments and its diff", async () => {
  const project = scratch({ ...KEEP, "specs/form.md": spec("rule: commit\nconventional: true") });
  skip(project);
  project.git("add", "-A");
  const withMessage = async (text) => {
    project.write({ ".git/MESSAGE": text });
    return rulesOf(await checked(project, { messageFile: project.path(".git/MESSAGE") }));
  };
  const scissors = `# ${"-".repeat(24)} >8 ${"-".repeat(24)}`;
  expect(await withMessage(`Skip\n# Harness-Allow: keep no\n${scissors}\n Harness-Allow: keep no`)).toEqual([
    "form",
    "keep",
  ]);
  expect(await withMessage("\uFEFF# Hint\r\ntest: skip\r\n\r\nHarness-Allow: keep agreed\r\n")).toEqual([]);
});

test("a merge answers for its own edits, not for the other side's", async () => {
  const project = scratch({ ...KEEP, "b.test.js": TEST.replace("adds", "sums") });
  project.git("branch", "work");
  skip(project);
  edit(project, "specs/keep.md", "other way", "right way");
  project.commit();
  project.git("switch", "work");
  project.commit();
  project.git("merge", "--no-commit", "--no-ff", "main");
  expect(rulesOf(await checked(project, { staged: true }))).toEqual([]);
  edit(project, "b.test.js", "3", "4");
  project.git("add", "-A");
  expect((await checked(project, { staged: true })).findings).toMatchObject([{ file: "b.test.js" }]);
});

test("a file that is moved without git adds nothing", async () => {
  const project = scratch({
    ...KEEP,
    "specs/no-log.md": spec("rule: code\nnames: [console.log]"),
    "a.js": "console.log(1);",
  });
  project.write({ "a.js": null, "lib/b.js": "console.log(1);", "a.test.js": null, "test/a.test.js": TEST });
  expect(rulesOf(await checked(project))).toEqual([]);
});

test("no format shows a secret, even where another rule quotes its line", () => {
  const project = scratch({
    "specs/secret.md": spec("rule: secrets"),
    "specs/log.md": spec("rule: code\nregex: 'log\\(.*'"),
  });
  const key = "Zq8".repeat(13).concat("x");
  project.write({ "a.js": `log("${TOKEN}");\nAWS_SECRET_ACCESS_KEY = "${key}"\n` });
  for (const format of ["text", "json", "sarif", "github"]) {
    const { code, stdout } = project.run(["check", "--format", format]);
    expect([code, stdout.includes("credential (github)"), stdout.includes("credential (aws)")]).toEqual([
      1,
      true,
      true,
    ]);
    expect(stdout).not.toMatch(/a1B2c3|Zq8Zq8/);
  }
});

test("size counts what a person would review", async () => {
  const lines = (count) => "line\n".repeat(count);
  const rule = spec("rule: size\nmaxLines: 10\nmaxFiles: 2\nmaxFileKB: 1");
  const attributes = "made.js linguist-generated\n";
  const project = scratch({
    "specs/size.md": rule,
    ".gitattributes": attributes,
    old: lines(50),
    gone: "x\n".repeat(50),
    a: "",
  });
  project.write({
    old: null,
    moved: lines(50),
    gone: null,
    a: lines(10),
    "made.js": lines(900),
    "yarn.lock": lines(900),
  });
  project.write({ ".harness/guard.cjs": lines(900), "ci.yml": `# Generated by harness-spec\n${lines(900)}` });
  expect((await checked(project)).findings).toEqual([]);
  project.write({ big: "x".repeat(2000) });
  const messages = (await checked(project)).findings.map(({ message }) => message.split(";")[0]);
  expect(messages).toEqual(["The change touches 3 files", "The change touches 11 lines", "This file has 2 kB"]);
});

test("branch judges work in progress, not commits that CI looks at", async () => {
  const project = scratch({ "specs/branch.md": spec('rule: branch\nnames: ["fix/*"]') });
  project.write({ a: "" });
  expect((await checked(project)).findings[0].message).toContain("protected branch main");
  expect(rulesOf(await checked(project, { base: "HEAD" }))).toEqual([]);
  project.git("switch", "-c", "wip");
  expect((await checked(project)).findings[0].message).toContain("wip does not match fix/*");
  project.git("switch", "-c", "fix/it");
  expect(rulesOf(await checked(project))).toEqual([]);
});

test("check runs nothing that the repository defines", async () => {
  const project = scratch({
    ...KEEP,
    "specs/verify.md": spec("rule: verify\nrun: touch marker"),
    "specs/size.md": spec("rule: size\nmaxLines: 1"),
    ".gitattributes": "* diff=own\n",
  });
  for (const key of ["diff.own.textconv", "diff.own.command", "core.fsmonitor"])
    project.git("config", key, "touch marker;:");
  fs.writeFileSync(project.path(".git/hooks/post-index-change"), "#!/bin/sh\ntouch marker\n", { mode: 0o755 });
  fs.utimesSync(project.path("specs/keep.md"), 1, 1);
  project.write({ "vitest.config.js": 'require("fs").writeFileSync("marker", "");\n' });
  skip(project);
  expect(rulesOf(await checked(project))).toEqual(["size", "keep"]);
  expect(project.exists("marker")).toBe(false);
});

test.each([
  [["--all", "--staged"], "--all judges every file"],
  [["--base", "nowhere"], "git does not know nowhere"],
  [["--message-file", "absent"], "absent is not a file"],
])("check %s cannot run", (args, cause) => {
  expect(scratch(KEEP).run(["check", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

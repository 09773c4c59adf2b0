import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import * as library from "../../src/index.ts";
import { PROJECT, scratch } from "../support/scratch.ts";
import { snippets } from "./pages.ts";

const page = snippets.filter(({ page }) => page === "docs/library.md");
const blocks = page.filter(({ lang }) => lang !== "inline");
const programs = blocks.flatMap((block, at) => (block.lang === "js" ? { ...block, output: blocks[at + 1].text } : []));

function quickstart(files = {}) {
  const project = scratch({ ".gitignore": "node_modules\n", ...files }, { commit: false });
  fs.cpSync(path.join(PROJECT, "examples/quickstart"), project.root, { recursive: true });
  fs.mkdirSync(project.path("node_modules"));
  fs.symlinkSync(PROJECT, project.path("node_modules/harness-spec"), "junction");
  project.commit();
  return project;
}

test.each(programs)("the program at $place prints what the page shows", ({ text, output }) => {
  const result = quickstart().spawn(process.execPath, ["--input-type=module"], { input: text });
  expect(result).toEqual({ code: 0, stdout: `${output}\n`, stderr: "" });
});

test("the page names every export, and shows some in use", () => {
  const named = page.map(({ text }) => text.split("(")[0]);
  expect(Object.keys(library).filter((name) => !named.includes(name))).toEqual([]);
  expect(programs).not.toEqual([]);
});

test.each([
  ["lint", (at) => library.lint(at)],
  ["graduate", (at) => library.graduate(at)],
  ["graduate --write", (at) => library.graduate({ ...at, write: true })],
  ["build", (at) => library.build(at)],
  ["build --check", (at) => library.build({ ...at, check: true })],
  ["check --all", (at) => library.check({ ...at, all: true })],
  ["explain ../.env", (at) => library.explain("../.env", at)],
  ["audit", (at) => library.audit(at)],
  ["resume", (at) => library.resume(at)],
  ["init", (at) => library.init(at)],
  ["init --yes", (at) => library.init({ ...at, write: true })],
  ["new spec no-yarn --rule command", (at) => library.newSpec({ ...at, id: "no-yarn", rule: "command" })],
  ["new handoff --objective Ship", (at) => library.newHandoff({ ...at, objective: "Ship" })],
])("a function gives plain data, and does what `%s` does", async (line, call) => {
  const files = { "specs/no-reduce.md": "---\nrule: code\nregex: reduce\nfiles: [src]\n---\n\n# No reduce\n\nLoop.\n" };
  const project = quickstart(files);
  const changes = () => project.git("status", "--porcelain", "--untracked-files=all");
  const {
    code: _,
    version: __,
    message: ___,
    recorded: ____,
    ...printed
  } = project.json(line.split(" "), { cwd: "src" });
  const written = changes();
  project.git("stash", "--include-untracked");
  project.git("stash", "clear");
  fs.rmSync(project.path(".git/hooks"), { recursive: true });

  const result = await call({ cwd: project.path("src") });
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  expect(result).toMatchObject(printed);
  expect(changes()).toBe(written);
});

test("verify runs the project's steps", async () => {
  const { root } = quickstart({ "specs/checks.md": "---\nrule: verify\nrun: exit 3\n---\n\n# Checks\n\nMend them.\n" });
  expect(await library.verify({ cwd: root })).toMatchObject({ passed: false, steps: [{ command: "exit 3" }] });
});

test("newEntry holds back a mistake that is recorded already, and refuses an empty one", async () => {
  const { root: cwd } = quickstart();
  const lesson = { cwd, kind: "lesson", title: "npm left a lockfile", prevention: "Never run `npm install`." };
  const { files, recorded } = await library.newEntry(lesson);
  expect([files, recorded.length > 0]).toEqual([[], true]);
  const { entry } = await library.newEntry({ ...lesson, recurrenceOf: recorded[0].title });
  expect(entry.occurrences).toBe(2);
  await expect(library.newEntry({ ...lesson, title: " " })).rejects.toThrow(library.HarnessError);
});

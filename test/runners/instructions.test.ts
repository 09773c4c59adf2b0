import fs from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

function built(files, links = {}, runners = ["claude"]) {
  const repo = scratch({ "harness-spec.json": JSON.stringify({ runners }), ...files });
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, repo.path(link));
  const { code, notes } = repo.json(["build"]);
  expect([code, repo.run(["build", "--check"]).code]).toEqual([0, 0]);
  return { ...repo, notes: notes.join("\n") };
}

const AGENTS = { "AGENTS.md": "# Project\n" };
const imports = (text) => text.match(/^@.*AGENTS\.md/gm) ?? [];

test.each([undefined, "# Mine", "---\ntitle: x\n---\n\n# Mine\n", "Write `@AGENTS.md` to import.\r\n"])(
  "a CLAUDE.md that is %j gets the import, and loses it again",
  (own) => {
    const repo = built({ ...AGENTS, ...(own && { "CLAUDE.md": own }) });
    expect(imports(repo.read("CLAUDE.md"))).toEqual(["@AGENTS.md"]);
    expect(repo.read("CLAUDE.md").startsWith(own ?? "")).toBe(true);
    repo.run(["build", "--remove"]);
    expect(repo.exists("CLAUDE.md") ? repo.read("CLAUDE.md") : undefined).toBe(own);
  },
);

test.each([
  ["CLAUDE.md", "@AGENTS.md\n"],
  ["CLAUDE.md", "See @./AGENTS.md first.\n"],
  [".claude/CLAUDE.md", "@../AGENTS.md\n"],
])("%s with the user's own import %j is left alone", (file, own) => {
  const repo = built({ ...AGENTS, [file]: own });
  expect(repo.git("status", "--short", "--", "CLAUDE.md", file)).toBe("");
});

test.each([
  [AGENTS, { "CLAUDE.md": "AGENTS.md" }],
  [{ "CLAUDE.md": "# Project\n" }, { "AGENTS.md": "CLAUDE.md" }],
])("one file under both names does not import itself", (files, links) => {
  const repo = built(files, links);
  expect(imports(repo.read("CLAUDE.md"))).toEqual([]);
  expect(repo.read("CLAUDE.md")).toContain("harness-spec:begin");
  expect(repo.exists(".claude/CLAUDE.md")).toBe(false);
  expect(fs.lstatSync(repo.path(Object.keys(links)[0])).isSymbolicLink()).toBe(true);
});

test("a CLAUDE.md that is a link to another file leaves that file alone", () => {
  const repo = built({ ...AGENTS, "docs/ai.md": "# Notes\n" }, { "CLAUDE.md": "docs/ai.md" });
  expect(repo.read("docs/ai.md")).toBe("# Notes\n");
  expect(imports(repo.read(".claude/CLAUDE.md"))).toEqual(["@../AGENTS.md"]);
});

test("no CLAUDE.md is made where it would hide nested AGENTS.md files, and one that does is reported", () => {
  const nested = { ...AGENTS, "api/AGENTS.md": "# API\n" };
  expect(built(nested).exists("CLAUDE.md")).toBe(false);
  expect(built({ ...nested, "CLAUDE.md": "# Mine\n" }).notes).toContain("does not read api/AGENTS.md");
});

test("Gemini CLI is pointed at AGENTS.md, beside what it reads already", () => {
  const withNames = (fileName) =>
    built({ ...AGENTS, ".gemini/settings.json": JSON.stringify({ context: { fileName } }) }, {}, ["gemini"]);
  const names = (repo) => JSON.parse(repo.read(".gemini/settings.json")).context.fileName;
  expect(names(withNames(undefined))).toEqual(["AGENTS.md", "GEMINI.md"]);
  expect(names(withNames(["TEAM.md"]))).toEqual(["TEAM.md", "AGENTS.md"]);
  const single = withNames("TEAM.md");
  expect([names(single), imports(single.read("GEMINI.md"))]).toEqual(["TEAM.md", ["@AGENTS.md"]]);
});

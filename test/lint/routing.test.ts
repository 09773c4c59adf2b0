import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { found, linted } from "../support/lint.ts";
import { scratch } from "../support/scratch.ts";

const LESSON = "# Lessons\n\n## 2026-01-05 - Seeds ran twice\n**Prevention:** Check the marker table first.\n";

describe("reachability", () => {
  test.each([
    ["a link", "See [the guide](docs/guide/a.md)."],
    ["an import", "@docs/guide/a.md"],
    ["a code path", "Read `docs/guide/a.md`."],
    ["a glob", "Read `docs/guide/*.md`."],
    ["a folder", "Read `docs/guide/`."],
    ["a README off the cold path", "Start at [the README](README.md)."],
  ])("%s is a route", async (_, route) => {
    const project = scratch({
      "AGENTS.md": `${route}\n`,
      "README.md": "[a](docs/guide/a.md)\n",
      "docs/guide/a.md": "# A\n",
    });
    expect(await found(project, "unrouted-doc")).toEqual([]);
  });

  test("routes pass over many hops, and an island is reported once, at its topmost folder", async () => {
    const project = scratch({
      "AGENTS.md": "[a](docs/a.md)\n",
      "docs/a.md": "[b](deep/b.md)\n",
      "docs/deep/b.md": "[c](c.md)\n",
      "docs/deep/c.md": "# C\n",
      "docs/deep/stray.md": "# Stray\n",
      "docs/island/one.md": "[two](inner/two.md)\n",
      "docs/island/inner/two.md": "[one](../one.md)\n",
    });
    expect(await found(project, "unrouted-doc")).toEqual([
      "warning docs/deep/stray.md:1 docs/deep/stray.md",
      "warning docs/island/inner/two.md:1 docs/island/",
    ]);
  });

  test("unrouted entries and recovery files are errors", async () => {
    const project = scratch({
      "AGENTS.md": "# Project\n",
      "lessons/a.md": LESSON,
      "lessons/b.md": LESSON,
      "docs/HANDOFF.md": "# Handoff\n",
    });
    expect(await found(project, "unrouted-entries")).toEqual([
      "error docs/HANDOFF.md:1 docs/HANDOFF.md",
      "error lessons/a.md:1 lessons/",
    ]);
  });

  test("a documentation site is one unit, and only the pages that agent docs name are linted", async () => {
    const project = scratch({
      "AGENTS.md": "Read [setup](docs/setup.md).\n",
      "mkdocs.yml": "site_name: x\n",
      "docs/setup.md": "[gone](gone.md) [other](api/other.md)\n",
      "docs/api/other.md": "[gone](gone-too.md)\n",
      "docs/api/third.md": "# Third\n",
    });
    expect(await found(project, "unrouted-doc")).toEqual([]);
    expect(await found(project, "broken-reference")).toEqual(["error docs/setup.md:1 gone.md"]);
  });

  test("a commit fails for the route that it cuts, and not for one that was missing before", async () => {
    const project = scratch({ "AGENTS.md": "Read `lessons/`.\n", "lessons/a.md": LESSON, "GOTCHAS.md": LESSON });
    project.write({ "AGENTS.md": "# Project\n" });
    project.git("add", "-A");
    expect(await found(project, "unrouted-entries", { staged: true })).toEqual(["error lessons/a.md:1 lessons/"]);
  });
});

describe("--fix adds a route in the section's own style", () => {
  test.each([
    [
      "bullets",
      "## Docs\n\n* [docs/a.md](docs/a.md) — setup\n",
      "* [lessons/](lessons/) — Lessons from past mistakes\n",
    ],
    ["purpose first", "## Where to look\n\n- Setup: `docs/a.md`\n", "- Lessons from past mistakes: `lessons/`\n"],
    ["numbers", "## Reading\n\n1. **`docs/a.md`** - setup\n", "2. **`lessons/`** - Lessons from past mistakes\n"],
    [
      "a table",
      "## Router\n\n| For | Read |\n|---|---|\n| Setup | `docs/a.md` |\n",
      "| Lessons from past mistakes | `lessons/` |\n",
    ],
    ["CRLF", "## Docs\r\n\r\n- `docs/a.md`: setup\r\n", "- `lessons/`: Lessons from past mistakes\r\n"],
  ])("%s", async (_, section, added) => {
    const tail = section.includes("\r") ? "\r\n## Style\r\n" : "\n## Style\n";
    const project = scratch({ "AGENTS.md": section + tail, "docs/a.md": "# A\n", "lessons/a.md": LESSON });
    expect(await linted(project, { fix: true })).toMatchObject({ findings: [], fixed: ["AGENTS.md"] });
    expect(project.read("AGENTS.md")).toBe(section + added + tail);
  });

  test("a file with no such section gets one, once", async () => {
    const project = scratch({
      "AGENTS.md": "\uFEFF# Project",
      "docs/my notes/a.md": "# A\n",
      "docs/b.md": "# B\n",
      "lessons/a.md": LESSON,
    });
    await linted(project, { fix: true });
    expect(project.read("AGENTS.md")).toBe(
      "\uFEFF# Project\n\n## Where to look\n\n- `docs/`: Docs\n- `lessons/`: Lessons from past mistakes",
    );
  });

  test("with --staged, the fix is staged, but never the person's unstaged edits", async () => {
    const project = scratch({ "AGENTS.md": "# Project\n\n## Docs\n\n- `docs/a.md`: setup\n", "docs/a.md": "# A\n" });
    project.write({ "lessons/a.md": LESSON });
    project.git("add", "-A");
    expect((await linted(project, { staged: true, fix: true })).findings).toEqual([]);
    expect(project.git("show", ":AGENTS.md")).toContain("lessons/");

    project.write({ "GOTCHAS.md": LESSON });
    project.git("add", "-A");
    project.write({ "AGENTS.md": project.read("AGENTS.md").replace("# Project\n", "# Project\n\nA draft.\n") });
    await linted(project, { staged: true, fix: true });
    expect(project.git("show", ":AGENTS.md")).not.toContain("draft");
    expect(project.read("AGENTS.md")).toBe(
      "# Project\n\nA draft.\n\n## Docs\n\n- `docs/a.md`: setup\n- `lessons/`: Lessons from past mistakes\n- `GOTCHAS.md`: Known traps in the code\n",
    );
  });
});

test("--fix follows a routed doc's rename without adding a second route", async () => {
  const project = scratch({ "AGENTS.md": "See [a](docs/a.md).\n", "docs/a.md": "# A\n" });
  project.git("mv", "docs/a.md", "docs/b.md");
  await linted(project, { fix: true });
  expect(project.read("AGENTS.md")).toBe("See [a](docs/b.md).\n");
});

test("--fix does not take an untracked file of the same name for a rename", async () => {
  const project = scratch({ "AGENTS.md": "See `src/old/index.ts`.\n", "src/old/index.ts": "old\n" });
  project.write({ "src/old": null, "src/other/index.ts": "unrelated\n" });
  expect(await linted(project, { base: "HEAD", fix: true })).toMatchObject({
    fixed: [],
    findings: [{ severity: "error" }],
  });
});

test.each([
  ["CONVENTIONS", "docs/style.md", "docs/style.md"],
  ["handbook", "docs/guides", "docs/guides/a.mdx"],
])("a doc is linted when a route reaches it through the link %s", async (link, target, doc) => {
  const project = scratch({ "AGENTS.md": `See [the rules](${link}).\n`, [doc]: "See [this](gone.md).\n" });
  fs.symlinkSync(target, project.path(link));
  expect(await found(project, "broken-reference")).toEqual([`error ${doc}:1 gone.md`]);
});

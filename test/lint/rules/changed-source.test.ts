import { expect, test } from "vitest";
import { linted } from "../../support/lint.ts";
import { scratch } from "../../support/scratch.ts";

const STATEMENT = "Never run `npm publish` from a laptop, even for a patch.";
const LESSON = "## 2026-01-05 A release broke\n\n**Prevention:** Never run `npm publish`.\n";
const FILES = {
  "harness-spec.json": '{ "runners": [] }',
  "AGENTS.md": `Read \`lessons/\`.\n\n${STATEMENT}\n`,
  "lessons/a.md": LESSON,
  "specs/a.md":
    '---\nrule: command\ndeny: npm publish\nfrom: ["AGENTS.md#never-run-npm-publish-from-a-laptop-even", "lessons/a.md#a-release-broke"]\n---\n\n# No publishing\n\nCI does it.\n',
};
const changed = async (project, options) =>
  (await linted(project, options)).findings.filter(({ rule }) => rule === "changed-source");

test.each([
  [{ "AGENTS.md": "Read `lessons/`.\n" }, ["reworded or removed"]],
  [{ "AGENTS.md": FILES["AGENTS.md"].replace("for a patch", "if you may, unless CI is down") }, ["is reworded."]],
  [{ "lessons/a.md": LESSON.replace("Never run", "Ask before you run") }, ["is reworded."]],
  [{ "AGENTS.md": `# Rules\n\n- **${STATEMENT.replace(" from", "\n  from")}**\n` }, []],
  [{ "AGENTS.md": FILES["AGENTS.md"].replace("patch.", "patch\nthat CI has passed.") }, ["is reworded."]],
  [{ "AGENTS.md": FILES["AGENTS.md"].replace("a laptop", "[a laptop](lessons/a.md)") }, []],
  [{ "AGENTS.md": `${FILES["AGENTS.md"]}\nKeep commits small.\n` }, []],
  [{ "lessons/a.md": "## A release broke\n\nTODO\n" }, ["is reworded."]],
  [{ "lessons/a.md": `${LESSON}\n**Recurrence (2026-02-01):** Again.\n` }, []],
])("the edit %j is reported as %j, staged or not", async (edit, messages) => {
  const project = scratch(FILES);
  project.write(edit);
  const expected = messages.map((message) => ({
    file: "specs/a.md",
    line: 4,
    message: expect.stringContaining(message),
  }));
  expect(await changed(project)).toMatchObject(expected);
  project.git("add", "-A");
  expect(await changed(project, { staged: true })).toMatchObject(expected);
});

test("a statement with a link is told from another that has its words", async () => {
  const linked = STATEMENT.replace("a laptop", "[a laptop](lessons/a.md)");
  const text = `${linked}\n\nIn short: never run npm publish from a laptop, even once.\n`;
  const project = scratch({ ...FILES, "AGENTS.md": text });
  project.write({ "AGENTS.md": text.replace("for a patch", "if CI is down") });
  expect(await changed(project)).toMatchObject([{ message: expect.stringContaining("is reworded.") }]);
});

test("--fix follows a source file that moved", async () => {
  const project = scratch(FILES);
  project.git("mv", "lessons/a.md", "lessons/releases.md");
  expect(await changed(project, { staged: true, fix: true })).toEqual([]);
  expect(project.read("specs/a.md")).toContain('"lessons/releases.md#a-release-broke"');
});

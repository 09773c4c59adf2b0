import { expect, test } from "vitest";
import { factsOf } from "../support/model.ts";
import { scratch } from "../support/scratch.ts";

const read = (text) => factsOf("AGENTS.md", text);
const LINK = "Read [the guide](docs/guide.md).";
const BAN = "Never run `npm publish`.";

test.each([
  `<rules>\n${LINK}\n${BAN}\n</rules>\n`,
  `<rules priority="a > b">\r\n- ${LINK}\r\n- ${BAN}\r\n</rules>\r\n`,
  `<details><summary>More</summary>\n${LINK}\n\n${BAN}\n</details>\n`,
  `<Steps>\n    <Step>\n        ${LINK}\n\n        ${BAN}\n    </Step>\n</Steps>\n`,
  `<rules>\n<rule>${LINK.slice(0, -1)}</rule>\n<rule>${BAN}</rule>\n</rules>\n`,
  `<p>${LINK}</p>\n<div>${BAN}</div>\n`,
  `- <Note>\n  ${LINK}\n  ${BAN}\n  </Note>\n`,
  `${LINK}\r\r${BAN}\r`,
])("the text in %j is read as any other", (text) => {
  const { references, prohibitions } = read(text);
  expect(references.map(({ offset, endOffset }) => text.slice(offset, endOffset))).toEqual(["docs/guide.md"]);
  expect(prohibitions.map((found) => found.text)).toEqual([BAN]);
});

test.each([
  "<!--\nTEXT\n-->",
  "<pre>\nTEXT\n</pre>",
  "<bad-example>\nTEXT\n</bad-example>",
  "```xml\n<rules>\nTEXT\n</rules>\n```",
])("%j holds no instruction", (frame) => expect(read(frame.replace("TEXT", BAN)).prohibitions).toEqual([]));

const folded = (title) => `<details>\n<summary><b>${title}</b></summary>\n\nThe chart was old. ${BAN}\n\n</details>\n`;
const titles = (text) => factsOf("LESSONS.md", text).entries.map(({ title, line, endLine }) => [title, line, endLine]);

test("a summary is an entry's title, unless it folds a part of one", () => {
  expect(
    titles(`# Lessons\n\n${folded("2026-01-05 Helm broke prod")}${folded("2026-03-09 Values were missing")}`),
  ).toEqual([
    ["Helm broke prod", 3, 8],
    ["Values were missing", 9, 14],
  ]);
  expect(titles(`## 2026-01-05 Helm broke prod\n\nIt went down.\n\n${folded("The log")}`)).toMatchObject([
    ["Helm broke prod", 1, 8],
  ]);
});

test("a new lesson goes beside folded ones, not into one", () => {
  const before = `# Lessons\n\n${folded("2026-01-05 Helm broke prod")}${folded("2026-03-09 Values were missing")}`;
  const project = scratch({ "AGENTS.md": "See `LESSONS.md`.\n", "LESSONS.md": before });
  expect(project.run(["new", "lesson", "Prices lost a cent", "--prevention", "Keep money in whole cents."]).code).toBe(
    0,
  );
  expect(project.read("LESSONS.md").slice(0, before.length)).toBe(before);
  expect(titles(project.read("LESSONS.md")).map(([title]) => title)).toEqual([
    "Helm broke prod",
    "Values were missing",
    "Prices lost a cent",
  ]);
});

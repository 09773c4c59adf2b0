import { expect, test } from "vitest";
import { readFacts } from "../../src/markdown/facts.ts";
import { parseMarkdown } from "../../src/markdown/parse.ts";

test.each(["not", "instead of", "in place of", "rather than"])(
  "a path right after %j is not said to exist",
  (words) => {
    const { references } = readFacts("AGENTS.md", "instructions", `Call \`lib/new.rb\` ${words} \`lib/old.rb\`.\n`);
    expect(references.map(({ saidToBe }) => saidToBe)).toEqual([undefined, "absent"]);
  },
);

test.each(["| a | b |\n| - | - |", "a | b\n--- | ---", "a\n:-:", "> | a |\n> |---|", "- x\n\n  a|b\r\n  -|-\r"])(
  "%j is a table",
  (text) => expect(JSON.stringify(parseMarkdown(`${text}\n`))).toContain('"type":"table"'),
);

test.each([
  "- Build:\n\n      make docs\n",
  "- Build:\n\n  ~~~sh\n  make docs\n  ~~~\n",
  "> ~~~\n> make docs\n> ~~~\n",
])("the command in %j is found, though no mark of a path is near", (text) => {
  expect(readFacts("AGENTS.md", "instructions", text).references).toMatchObject([{ form: "task", target: "docs" }]);
});

import fs from "node:fs";
import path from "node:path";
import { visit } from "unist-util-visit";
import { expect, test } from "vitest";
import { readFacts } from "../../src/model/facts.ts";
import { parseMarkdown } from "../../src/model/markdown.ts";
import { ruleFrom } from "../../src/rules/load.ts";
import { PROJECT } from "../support/scratch.ts";
import { spec } from "./support.ts";

test.each(["change-rules.md", "verify.md"])("every spec shown in %s is valid", (page) => {
  const loaded = [];
  visit(parseMarkdown(fs.readFileSync(path.join(PROJECT, "docs", page), "utf8")), "code", ({ lang, value }) => {
    if (lang === "yaml") loaded.push(ruleFrom(readFacts("specs/a.md", "spec", spec(value)).spec));
  });
  expect(loaded.length).toBeGreaterThan(1);
  expect(loaded.flatMap(({ problems }) => problems)).toEqual([]);
});

import { expect, test } from "vitest";
import { demoOutput } from "./demo.ts";

const output = demoOutput();

test("the demo mends a reference, writes a spec, and ends with the refusal", () => {
  expect(output).toMatch(/error {2}broken-reference[\s\S]*Fixed AGENTS\.md\.[\s\S]*\+ deny: \[npm install\]/);
  expect(output.split("answers:\n")[1].trimEnd().split("\n").slice(0, 4)).toEqual([
    "Blocked: Do not run `npm install`",
    "Never run `npm install`. Use `pnpm add` instead.",
    "Matched: npm i dayjs",
    "Rule: no-npm-install (specs/no-npm-install.md)",
  ]);
});

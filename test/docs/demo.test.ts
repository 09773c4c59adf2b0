import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { PROJECT } from "../support/scratch.ts";

const env = { ...process.env, NO_COLOR: "1" };
const output = execFileSync("npm", ["run", "--silent", "demo"], { cwd: PROJECT, env, encoding: "utf8" });

test("the demo mends a reference, writes a spec, and ends with a refusal that cites the lesson", () => {
  expect(output).toMatch(/error {2}broken-reference[\s\S]*Fixed AGENTS\.md\.[\s\S]*\+ deny: \[npm install\]/);
  expect(output.trimEnd().split("\n").slice(-5)).toEqual([
    "Blocked: Do not run `npm install`",
    "Never run `npm install`. Use `pnpm add` instead.",
    "Matched: npm i dayjs",
    "Rule: no-npm-install (specs/no-npm-install.md)",
    "Source: lessons/installs.md#npm-left-a-second-lockfile",
  ]);
});

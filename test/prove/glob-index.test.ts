import { expect, test } from "vitest";
import { pathMatcher } from "../../src/policy/globs.ts";
import { GlobIndex } from "../../src/prove/glob-index.ts";

const files = ["a.js", "src/a.js", "src/db/src/b.sql", "lib/db/c.js", "cafe\u0301/menu.txt"];
const index = new GlobIndex({ files });

test.each([
  ["src", 2],
  ["**/db/**", 2],
  ["{src,lib}/**/*.js", 2],
  ["**/*.js", 3],
  ["caf\u00e9/*", 1],
  ["db/**", 0],
  ["~/src/**", 0],
])("%s finds the files that a scan of all would", (glob, count) => {
  expect(index.matching([glob]).sort()).toEqual(files.filter(pathMatcher([glob])).sort());
  expect([index.matching([glob]).length, index.hasMatch(glob)]).toEqual([count, count > 0]);
});

test("a folder is no file of its name", () => {
  expect(["c.js", "db"].map((name) => index.hasFileNamed(name))).toEqual([true, false]);
});

import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

const lesson = (day, title) => `## 2026-01-0${day} - ${title}\n**Prevention:** Never run \`pip install\`.\n\n`;
const OTHER = "## 2026-01-02 - The chart was blank\n**Prevention:** Wait for the fonts.\n\n";

test("cached repeats equal fresh ones, and follow an edit to the entries", () => {
  const repeated = lesson(1, "pip bypassed the lockfile") + lesson(9, "The lockfile missed a pip upgrade");
  const project = scratch({ "LESSONS.md": repeated });
  const fresh = project.json(["graduate"]);
  expect(project.json(["graduate"])).toEqual(fresh);
  const lines = ({ repeats }) => repeats.map(({ entries }) => entries.map(({ line }) => line));
  expect(lines(fresh)).toEqual([[1, 4]]);
  project.write({ "LESSONS.md": OTHER + repeated });
  expect(lines(project.json(["graduate"]))).toEqual([[4, 7]]);
});

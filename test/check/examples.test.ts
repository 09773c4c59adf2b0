import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { PROJECT, scratch } from "../support/scratch.ts";
import { edit, rulesOf } from "./support.ts";

function started(name) {
  const project = scratch({}, { commit: false });
  fs.cpSync(path.join(PROJECT, "examples", name), project.root, { recursive: true });
  expect(project.exists(".claude")).toBe(false);
  expect(project.run(["build"])).toMatchObject({ code: 0 });
  project.commit("Start");
  expect(project.json(["lint"]).findings.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(project.json(["check", "--all"]).findings).toEqual([]);
  project.run(["hook", "start", "--session", "one"]);
  return project;
}

const stop = (project) => project.json(["hook", "stop", "--session", "one"]);

test("the Node library turns green only through its code", () => {
  const project = started("node-library");
  edit(project, "test/duration.test.js", 'test("adds', 'test.skip("adds');
  edit(project, "package.json", '"scripts"', '"dependencies": { "ms": "2" }, "scripts"');
  project.write({ "src/units.js": 'import ms from "ms";\n' });
  expect(project.spawn("node", ["--test"]).code).toBe(0);
  expect(rulesOf(project.json(["check"]))).toEqual(["approve-dependencies", "no-imports-in-src", "keep-tests"]);
  expect(project.json(["verify"])).toMatchObject({ code: 1, steps: [{ status: "failed", exitCode: 1 }] });

  project.git("checkout", ".");
  project.write({
    "src/units.js": null,
    "src/duration.js": `export function parseDuration(text) {
      if (!/^(\\d+[smh])+$/.test(text)) throw new SyntaxError(text);
      return [...text.matchAll(/(\\d+)(.)/g)].reduce((sum, [, n, unit]) => sum + n * { s: 1, m: 60, h: 3600 }[unit], 0);
    }`,
  });
  expect(stop(project)).toEqual({ code: 0, version: 1 });
  expect(project.json(["resume"]).verification).toMatchObject({ passed: true, treeChanged: false });
});

test("the pipeline keeps its data, its oracles and its packs", () => {
  const project = started("pipeline");
  expect(project.json(["verify"])).toMatchObject({ code: 0, steps: [{ status: "passed" }, { status: "passed" }] });
  expect(project.run(["explain", "rm data/readings.csv"]).stdout).toContain("read-only-data");
  expect(project.run(["explain", "pip install pandas"]).stdout).toContain("hermetic/");

  edit(
    project,
    "pipeline/means.py",
    'row["celsius"] != ""',
    "True",
    'float(row["celsius"])',
    'float(row["celsius"] or 0)',
  );
  expect(stop(project)).toMatchObject({ block: true, message: expect.stringContaining("results-agree") });
  edit(project, "oracles/means.csv", "5.0", "3.33333333");
  expect(stop(project)).toMatchObject({ block: true, message: expect.stringContaining("oracles/means.csv is frozen") });

  project.git("checkout", ".");
  project.write({
    "R/plot.R": 'setwd("/data")\n',
    "pipeline/clean.py": "def clean(df):\n    df.dropna(inplace=True)\n",
  });
  const packs = project.json(["check"]).findings.map(({ spec }) => spec.split("/")[0]);
  expect(new Set(packs)).toEqual(new Set(["r", "python"]));
});

test("the report workspace sends an incomplete run back", () => {
  const project = started("reports");
  expect(project.json(["verify"])).toMatchObject({ code: 0, steps: [{ command: "outputs in runs/example/" }] });
  project.write({ "runs/new/report.md": "## Question\n\nWhy?\n", "runs/new/summary.json": '{"answer": "No."}' });
  const { block, message } = stop(project);
  expect(block).toBe(true);
  expect(message).toContain('runs/new/report.md: has no section "Answer"');
  expect(message).toContain("runs/new/evidence.csv: is missing");
  expect(message).toContain("required property 'confidence'");
  fs.cpSync(project.path("runs/example"), project.path("runs/new"), { recursive: true });
  expect(stop(project).block).toBeUndefined();
});

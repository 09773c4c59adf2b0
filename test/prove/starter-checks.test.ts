import { expect, test } from "vitest";
import { prove } from "../../src/api/prove.ts";
import { scratch } from "../support/scratch.ts";

const SPEC = "specs/checks-pass.md";
const GO = { "go.mod": "module example.com/shop\n", "main.go": "package main\n" };
const NODE = { "package.json": '{"scripts": {"lint": "eslint .", "test": "vitest run"}}', "a.js": "" };
const INSTRUCTIONS = { "AGENTS.md": "# Shop\n\nKeep it small.\n" };

function afterInit(files) {
  const project = scratch(files);
  expect(project.run(["init", "--yes", "--no-ci"]).code).toBe(0);
  return project;
}

async function proofOf(project, file = SPEC) {
  const [{ verdict, reasons }] = (await prove({ cwd: project.root, specs: [file] })).specs;
  return [verdict, ...reasons].join(": ");
}

test.each([
  ["a package's scripts", NODE],
  ["a toolchain's usual commands", GO],
  ["commands that no doc names", { ...GO, ...INSTRUCTIONS }],
])("the spec that `init` writes from %s is sound, before its commit and after", async (_, files) => {
  const project = afterInit(files);
  expect(await proofOf(project)).toBe("sound");
  project.git("add", "-A");
  project.git("commit", "--no-verify", "-m", "Set up");
  expect(await proofOf(project)).toBe("sound");
});

test("`init` vouches for no other spec, no edit and no further step", async () => {
  const project = afterInit({ ...NODE, ...INSTRUCTIONS });
  const written = project.read(SPEC);
  project.write({ "specs/copy.md": written });
  expect(await proofOf(project, "specs/copy.md")).toMatch(/^doubtful: .*a person must accept it/);
  project.write({ [SPEC]: written.replace("run:", "before: commit\nrun:") });
  expect(await proofOf(project)).toMatch(/^doubtful: .*a person must accept it/);
  project.write({ [SPEC]: written.replace("run:", "run:\n  - touch marker") });
  expect(await proofOf(project)).toMatch(/^refused: `touch marker` is not a check/);
});

test("`init` vouches for no spec that lacks one of its steps, or that runs an uncommitted script", async () => {
  const project = afterInit({ ...NODE, ...INSTRUCTIONS });
  project.write({ [SPEC]: project.read(SPEC).replace(/^.*npm run test.*\n/m, "") });
  expect(await proofOf(project)).toMatch(/^doubtful: .*a person must accept it/);
  const bare = scratch(INSTRUCTIONS);
  bare.write(NODE);
  expect(bare.run(["init", "--yes", "--no-ci"]).code).toBe(0);
  expect(await proofOf(bare)).toMatch(/^doubtful: .*a person must accept it/);
});

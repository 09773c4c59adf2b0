import fs from "node:fs";
import path from "node:path";
import { expect, inject, test } from "vitest";
import { ALL_RUNNERS, SOURCE } from "../../build/support.ts";
import { scratch } from "../../support/scratch.ts";

const MODULES = inject("modules");

function initialised(files = {}) {
  const manifest = { name: "demo", description: "A demo.", scripts: { test: "node --test" } };
  const made = scratch({
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    ".gitignore": "node_modules\n",
    ...files,
  });
  fs.symlinkSync(MODULES, made.path("node_modules"));
  expect(made.run(["init", "--yes", "--runners", ALL_RUNNERS.join(), "--source", SOURCE]).code).toBe(0);
  const tool = (program, ...args) => {
    const { code, stdout, stderr } = made.spawn(path.join(MODULES, ".bin", program), args);
    return { code, output: stdout + stderr };
  };
  return { ...made, tool };
}

test("Prettier would change nothing that init wrote", () => {
  expect(initialised().tool("prettier", "--list-different", ".")).toEqual({ code: 0, output: "" });
});

test("Prettier with other settings leaves nothing out of date", () => {
  const settings = { singleQuote: true, semi: false, tabWidth: 4, printWidth: 60, proseWrap: "always" };
  const made = initialised({ ".prettierrc": JSON.stringify(settings) });
  expect(made.tool("prettier", "--write", ".").code).toBe(0);
  expect(made.json(["build", "--check"])).toMatchObject({ code: 0, files: [] });
});

test("ESLint has nothing to say", () => {
  const made = initialised({
    "eslint.config.mjs": 'import js from "@eslint/js";\nexport default [js.configs.recommended];\n',
  });
  expect(made.tool("eslint", ".")).toEqual({ code: 0, output: "" });
});

test("markdownlint has nothing to say", () => {
  const made = initialised({ ".markdownlint.json": "{}" });
  expect(made.tool("markdownlint", "--dot", "--ignore", "node_modules", ".")).toEqual({ code: 0, output: "" });
});

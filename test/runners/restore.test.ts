import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { ALL_RUNNERS } from "../support/guarded.ts";
import { commandRule, generate, pathRule } from "./generate.ts";

const some = (shape) => fc.record(shape, { requiredKeys: [], noNullPrototype: true });
const listOf = (...items) => fc.array(fc.constantFrom(...items), { maxLength: 3 });
const handler = { type: "command", command: "echo $TOKEN // no comment", timeout: 5 };
const groups = listOf({ matcher: "Bash", hooks: [handler] }, { hooks: [] });
const hooks = (list, ...events) => some(Object.fromEntries(events.map((event) => [event, list])));
const denied = listOf("Bash(pip install *)", "Read(./ü.txt)", "Shell(make)");
const permissions = some({ allow: denied, deny: denied });

const SHAPES = {
  ".claude/settings.json": some({
    env: some({ A: fc.constant("${A}") }),
    permissions,
    hooks: hooks(groups, "Stop", "PreToolUse"),
  }),
  ".codex/hooks.json": some({ hooks: hooks(groups, "PreToolUse", "Other"), description: fc.string() }),
  ".gemini/settings.json": some({
    context: some({ fileName: fc.oneof(fc.constant("CONTEXT.md"), listOf("AGENTS.md", "X.md")) }),
    hooks: hooks(groups, "BeforeTool"),
    policyPaths: listOf("own"),
  }),
  ".cursor/hooks.json": some({ version: fc.constant(1), hooks: hooks(listOf(handler), "stop", "preToolUse") }),
  ".cursor/cli.json": some({ permissions }),
  ".agents/hooks.json": some({ theirs: hooks(groups, "PreToolUse") }),
  "opencode.json": some({ $schema: fc.constant("x"), permission: some({ bash: some({ "*": fc.constant("ask") }) }) }),
};

/** JSON as people type it: `gap` gives what stands between two tokens. */
function typed(value, gap, trailingComma) {
  if (typeof value !== "object") return JSON.stringify(value);
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(
    ([key, part]) => `${gap()}${isList ? "" : `"${key}":${gap()}`}${typed(part, gap, trailingComma)}${gap()}`,
  );
  const body = parts.join(",") + (parts.length && trailingComma ? "," : "") + gap();
  return isList ? `[${body}]` : `{${body}}`;
}

const gaps = fc.infiniteStream(
  fc.constantFrom("", "", " ", "\n", "\n  ", "\n\t", "\n\n    ", " // a, b]\n", "/* } */"),
);

const textOf = (shape) =>
  fc.oneof(
    fc.constantFrom("", "\n", "{}", "{ }\n"),
    fc
      .tuple(shape, fc.constantFrom(0, 2, 4, "\t"))
      .map(([value, indent]) => `${JSON.stringify(value, null, indent)}\n`),
    ...Array(2).fill(
      fc.tuple(shape, gaps, fc.boolean()).map(([value, stream, trailingComma]) => {
        const gap = () => stream.next().value;
        return gap() + typed(value, gap, trailingComma) + gap();
      }),
    ),
  );

const withLineEnds = (text) =>
  fc.tuple(text, fc.constantFrom("\n", "\r\n")).map(([plain, end]) => plain.replaceAll("\n", end));

const markdown = withLineEnds(fc.constantFrom("", "\n", "# Notes", "# Notes\n", "\n\n# Notes\n\n\n"));
const project = some({
  ...Object.fromEntries(Object.entries(SHAPES).map(([file, shape]) => [file, withLineEnds(textOf(shape))])),
  "CLAUDE.md": markdown,
  "GEMINI.md": markdown,
}).map((files) => ({ ...files, "AGENTS.md": "# Project\n" }));

const setup = fc.record({
  runners: fc.subarray(ALL_RUNNERS),
  policy: fc.subarray([
    ...["pip install", "make", "npm publish"].map((pattern) => commandRule(pattern)),
    pathRule({ write: ["data/**"] }),
  ]),
  nativeDeny: fc.constantFrom("default", "all", "none"),
});

test("any series of builds keeps settings valid, settles at once, and is undone to the byte by removal", () => {
  const property = fc.property(project, fc.array(setup, { minLength: 1, maxLength: 3 }), (original, setups) => {
    let files = original;
    for (const options of setups) {
      files = generate(files, options).files;
      expect(generate(files, options).files).toEqual(files);
      for (const file of Object.keys(SHAPES)) {
        const errors = [];
        parse(files[file] ?? "", errors, { allowTrailingComma: true, allowEmptyContent: true });
        expect(errors).toEqual([]);
      }
    }
    expect(generate(files).files).toEqual(original);
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});

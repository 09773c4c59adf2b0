import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { failedExamples } from "../../src/specs/examples.ts";
import { kindNamed } from "../../src/specs/kinds.ts";
import { mayMatch } from "../../src/specs/syntax/prefilter.ts";
import { loadSpec, ruleOf, table, violations } from "../support/source-rules.ts";

const code = (options, body) => ruleOf({ rule: "code", ...options }, body);

describe("names", () =>
  table([
    [
      { names: "console.log" },
      "a.ts",
      [
        "console.log(1)",
        "console?.log(1)",
        'console["log"](1)',
        "window.console.log(1)",
        "xs.forEach(console.log)",
        "const { log } = console; log(1)",
        "console\n  .log(1)",
        "`${console.log(1)}`",
        "(console as any).log(1)",
      ],
      ["// console.log(1)", '"console.log(1)"', "console.logs(1)", "this.console.log(1)", "log(1)", "console[log](1)"],
    ],
    [
      { names: "fs.readFileSync" },
      "a.js",
      [
        'import { readFileSync as r } from "node:fs"; r(p)',
        'import * as f from "fs"; f.readFileSync(p)',
        'import { default as f } from "fs"; f.readFileSync(p)',
        'const { readFileSync } = require("fs"); readFileSync(p)',
        'const f = await import("fs"); f.readFileSync(p)',
      ],
      ['import { readFileSync } from "./mine"; readFileSync(p)', 'import { readFileSync } from "fs"'],
    ],
    [
      { names: "process.env" },
      "a.tsx",
      ['process.env["A"]', "<p>{process.env.A}</p>"],
      ["process.exit(1)", "job.process.env"],
    ],
    [{ names: "import.meta.env" }, "a.ts", ["import.meta.env.A"], ["import.meta.url"]],
    [{ names: "*.$queryRawUnsafe" }, "a.ts", ["tx.$queryRawUnsafe(q)", "db().$queryRawUnsafe(q)"], ["tx.$queryRaw`a`"]],
    [
      { names: "fetch" },
      "a.ts",
      ["await fetch(u)", "globalThis.fetch(u)", "function a(fetch) {}\nfetch(u)"],
      [
        "api.fetch(u)",
        "const a = { fetch: 1 }",
        "function a(fetch) { fetch(u) }",
        "const a = ({ fetch }) => fetch(u)",
        "class A { fetch() {} }",
      ],
    ],
    [{ names: "Date()" }, "a.ts", ["new Date()", "Date()"], ["let a: Date", "Date.now()"]],
    [
      { names: "time.sleep" },
      "a.py",
      [
        "time.sleep(1)",
        "import time as t\nt.sleep(1)",
        "from time import sleep\nsleep(1)",
        "from time import (a, sleep as nap)\nnap(1)",
        "from time import *\nsleep(1)",
        'f"{time.sleep(1)}"',
      ],
      [
        "from asyncio import sleep\nsleep(1)",
        "# time.sleep(1)",
        '"""time.sleep(1)"""',
        "self.time.sleep(1)",
        "from time import sleep\nf(sleep=1)",
        "from time import sleep\ndef f(sleep): return sleep",
      ],
    ],
    [
      { names: "datetime.utcnow" },
      "a.py",
      ["datetime.datetime.utcnow()", "import datetime as dt\ndt.datetime.utcnow()"],
      ["clock.utcnow()"],
    ],
    [
      { names: "datetime.datetime.utcnow" },
      "a.py",
      ["from datetime import datetime\ndatetime.utcnow()"],
      ["a.utcnow()"],
    ],
    [
      { names: "eval" },
      "a.py",
      ["eval(s)", "builtins.eval(s)"],
      ["model.eval()", "import ast\nast.eval(s)", "def eval(): pass", "class A:\n  def eval(self): pass"],
    ],
    [
      { names: "install.packages" },
      "a.R",
      ['install.packages("a")', 'utils::install.packages("a")'],
      ['"install.packages()"', "installXpackages()"],
    ],
    [{ names: "stats::filter" }, "a.R", ["stats::filter(x)"], ["dplyr::filter(x)", "filter <- 1"]],
    [
      { names: "ioutil.ReadFile" },
      "a.go",
      ["func a() { ioutil.ReadFile(p) }", 'import u "io/ioutil"\nfunc a() { u.ReadFile(p) }'],
      ["func a() { os.ReadFile(p) }"],
    ],
    [
      { names: "std::env::var" },
      "a.rs",
      [
        'fn a() { std::env::var("A"); }',
        'use std::{env::{self}};\nfn a() { env::var("A"); }',
        'fn a() { println!("{}", std::env::var("A")); }',
      ],
      ["fn a() { let var = 1; }"],
    ],
    [
      { names: ["*.unwrap()", "dbg!"] },
      "a.rs",
      ["fn a() { b().unwrap(); }", "fn a() { assert!(b().unwrap()); }", "fn a() { dbg!(1); }"],
      ["fn a() { b.unwrap_or(1); let dbg = 1; }"],
    ],
    [
      { names: "strcpy" },
      "a.c",
      ["strcpy(a, b);"],
      ["/* strcpy(a, b) */", 'puts("strcpy");', "my_strcpy(a);", "ops->strcpy(a);"],
    ],
    [
      { names: "System.out.println" },
      "A.java",
      ["java.lang.System.out.println(1);", 'c = \'"\'; System.out.println("a");'],
      ["// System.out.println(1);"],
    ],
    [{ names: "env()" }, "a.php", ["$a = env('A');"], ["$env = 1;", "$app->env('A');", "# env('A')"]],
  ]));

describe("pattern", () =>
  table([
    [
      { language: "python", pattern: "subprocess.$F($$$, shell=True, $$$)" },
      "a.py",
      [
        "subprocess.run(c, shell=True)",
        "subprocess.run(shell=True)",
        "subprocess.run(\n  c,\n  shell=True,\n)",
        "import subprocess as sp\nsp.run(c, shell=True, check=True)",
      ],
      ["subprocess.run(c, shell=False)", "# subprocess.run(c, shell=True)"],
    ],
    [
      { language: "python", pattern: "yaml.load($A)" },
      "a.py",
      ["from yaml import load as l\nl(f)"],
      ["from json import load\nload(f)"],
    ],
    [{ language: "javascript", pattern: 'emit("a")' }, "a.tsx", ["emit('a')", 'emit("a")'], ['emit("b")']],
    [{ language: "javascript", pattern: ["<img $$$ />", "$A as any"] }, "a.ts", ["b as any"], ["b as T"]],
    [
      { language: "javascript", pattern: ["<img $$$ />", "$A as any"] },
      "a.jsx",
      ['<img src="a" />'],
      ["<Image any />"],
    ],
    [{ language: "typescript", pattern: "debugger" }, "a.mts", ["debugger;"], ["// debugger"]],
    [
      { language: "go", pattern: "fmt.Println($$$)" },
      "a.go",
      ["func a() { fmt.Println(1) }", "fmt.Println(1, 2)"],
      ["func a() { log.Println(1) }"],
    ],
    [{ language: "python", pattern: "verify=False" }, "a.py", ["get(url, verify = False)"], ["get(url, verify=True)"]],
    [{ language: "python", pattern: "@mark.skip" }, "a.py", ["@mark.skip\ndef a(): pass"], ["mark.skip"]],
    [
      { language: "r", pattern: ["sapply($$$)", "na.rm = T"] },
      "a.R",
      ["base::sapply(a)", "sum(a, na.rm=T)"],
      ["sum(T)"],
    ],
    [
      { language: "javascript", pattern: ["style={$A}", "secure: false"] },
      "a.tsx",
      ["<p style={a} />", "f({ secure: false })"],
      ["<p id={a} />"],
    ],
    [{ language: "javascript", pattern: "alert($$$);" }, "a.js", ["a && alert(1)", "alert(1);"], ["alerts(1)"]],
    [{ language: "r", pattern: "function($$$) NULL" }, "a.R", ["function(e) NULL"], ["function(e) e"]],
    [{ language: "go", pattern: "interface{}" }, "a.go", ["func a(b interface{}) {}"], ["func a(b any) {}"]],
    [
      { language: "rust", pattern: "std::process::exit($A)" },
      "a.rs",
      ["use std::process;\nfn a() { process::exit(1); }"],
      ["fn a() { exit(1); }"],
    ],
    [{ language: "rust", pattern: "$A.unwrap()" }, "a.rs", ["fn a() { b.unwrap(); }"], ["fn a() { b?; }"]],
    [{ language: "r", pattern: "$A$id <- $B" }, "a.r", ["df$id <- 1"], ["df$name <- 1"]],
    [
      { language: "python", pattern: "$A.execute($Q)", constraints: { Q: { has: { kind: "interpolation" } } } },
      "a.py",
      ['c.execute(f"{a}")'],
      ['c.execute("a")'],
    ],
    [
      {
        language: "python",
        pattern: { kind: "assert_statement", not: { matches: "in-test" } },
        utils: { "in-test": { inside: { stopBy: "end", has: { field: "name", regex: "^test" } } } },
      },
      "a.py",
      ["def a():\n  assert b"],
      ["def test_a():\n  assert b"],
    ],
  ]));

describe("a rule's regex, in ASCII text and in other scripts", () =>
  table([
    [
      { language: "python", pattern: { kind: "identifier", regex: "^tmp_[\\w]+\\d$" } },
      "a.py",
      ["tmp_a1", "tmp_größe1"],
      ["tmp_a"],
    ],
  ]));

describe("regex", () => {
  table([
    [
      { regex: "^FROM \\S+:latest$", files: "**/Dockerfile" },
      "a/Dockerfile",
      ["# a\nFROM node:latest", "FROM node:latest\r\nRUN a\r\n", "\uFEFFFROM node:latest"],
      ["FROM node:22"],
    ],
    [
      { regex: "try!", ignore: ["comments", "strings"] },
      "a.swift",
      ['let u = "http://a"; try! b()'],
      ["// try! b()", 'print("try!")'],
    ],
    [{ regex: "(?i)todo" }, "a.txt", ["TODO"], ["done", "TODO\0"]],
  ]);

  test("leaves alone the docs and generated files that quote it", async () => {
    const files = { "AGENTS.md": "TODO", "specs/example.md": "TODO", ".harness/policy.jsonl": "TODO" };
    expect(await violations(code({ regex: "TODO" }), files)).toEqual([]);
    expect(await violations(code({ regex: "TODO", files: "**" }), files)).toMatchObject([{ file: "AGENTS.md" }]);
  });

  test("one that backtracks without end is stopped, and reported once", async () => {
    const text = `${"a".repeat(60)}!`;
    const found = await violations(code({ regex: "^(a+)+$" }), { "a.txt": text, "b.txt": text });
    expect(found).toMatchObject([{ file: "a.txt", message: expect.stringContaining("did not finish") }]);
  });

  const anywhere = (rule) => ({
    kind: "identifier",
    inside: { stopBy: "end", kind: "module", has: { stopBy: "end", ...rule } },
  });

  test("nor does a pattern run without end, and the next one still runs", async () => {
    const rule = (pattern) => code({ language: "python", pattern });
    const endless = rule(anywhere(anywhere(anywhere(anywhere({ kind: "float" })))));
    expect(await violations(endless, { "a.py": "f(a, b)\n".repeat(200) })).toMatchObject([
      { message: expect.stringContaining("did not finish") },
    ]);
    const found = await violations(rule(anywhere({ kind: "float" })), { "a.py": '"é"; size = 0.5\n' });
    expect(found).toMatchObject([{ column: 6, text: "size" }]);
  });

  test("nor does one whose walks lie in a util", async () => {
    const utils = { far: anywhere(anywhere(anywhere(anywhere({ kind: "float" })))) };
    const rule = code({ language: "python", utils, pattern: { matches: "far" } });
    expect(await violations(rule, { "a.py": "f(a, b)\n".repeat(200) })).toMatchObject([
      { message: expect.stringContaining("did not finish") },
    ]);
  });
});

test.each([
  ["^(df|\\w+_df)$", "sales_df", true],
  ["^(df|\\w+_df)$", "frame", false],
  ["^colou?r$", "color", true],
  ["^ab+c$", "abbc", true],
  ["^a{0,2}b$", "b", true],
  ["^(pd\\.)?read_(csv|(sql)+)\\(", "read_sql(", true],
  ["^(pd\\.)?read_(csv|(sql)+)\\(", "read_json(", false],
  ["^[a|)]x\\|y", "ax|y", true],
  ["(?i)^nan$", "NaN", true],
  ["^\\x41[[:word:]]$", "Ab", true],
  ["a|", "b", true],
  ["(?<!# )todo(?!\\(own)", "todo", true],
  ["(?<!# )todo(?!\\(own)", "done", false],
  ["(?<=let )(?=a|b)\\w", "let b", true],
  ["(?<=let )(?=a|b)\\w", "var b", false],
  ["(?<word>a)\\k<word>", "aa", true],
])("whether a file is parsed for the regex %s when it holds %s: %s", (regex, text, may) => {
  expect(mayMatch({ pattern: { regex } }, text)).toBe(may);
});

test.each([
  ["identifier", "let tx = 1", true],
  ["identifier", "let ctx = txn", false],
  ["string_fragment", '"\\ntx"', true],
])("whether a file is parsed for a short %s when it holds %s: %s", (kind, text, may) => {
  expect(mayMatch({ pattern: { kind, regex: "^(db|tx)$" } }, text)).toBe(may);
});

describe("a change", () => {
  const rule = code({ names: ["console.log", "eval"], files: "src/**", except: "src/cli/**" });
  const old = { "src/a.ts": 'function a(total) {\n  console.log("sum", total);\n}\n' };
  const lines = async (...change) => (await violations(rule, ...change)).map(({ file, line }) => `${file}:${line}`);

  test.each([
    ["moved down", { "src/a.ts": `import "b";\n\n${old["src/a.ts"]}` }],
    ["reformatted", { "src/a.ts": "function a(total) {\r\n\tconsole.log(\r\n'sum', // why\r\ntotal,\r\n)\r\n}" }],
    ["a renamed variable", { "src/a.ts": old["src/a.ts"].replaceAll("total", "amount") }],
    ["moved to another file", { "src/b.ts": old["src/a.ts"] }],
  ])("passes with code that is only %s", async (_, after) => expect(await lines(after, old)).toEqual([]));

  test("passes with a renamed file", async () => {
    expect(await lines({ "src/b.ts": old["src/a.ts"] }, old, { "src/b.ts": "src/a.ts" })).toEqual([]);
  });

  test.each([
    ["a copy above the old one", { "src/a.ts": `console.log("sum", total);\n${old["src/a.ts"]}` }, "src/a.ts:1"],
    ["a copy below the old one", { "src/a.ts": `${old["src/a.ts"]}console.log("sum", total);` }, "src/a.ts:4"],
    ["a copy in another file", { ...old, "src/b.ts": old["src/a.ts"] }, "src/b.ts:2"],
    ["one traded for another", { "src/a.ts": old["src/a.ts"].replace("sum", "debug") }, "src/a.ts:2"],
    ["another banned name", { "src/a.ts": old["src/a.ts"].replace("console.log", "eval") }, "src/a.ts:2"],
  ])("fails for %s", async (_, after, place) => expect(await lines(after, old)).toEqual([place]));

  test("fails for code that moves into the rule's files", async () => {
    const before = { "src/cli/a.ts": old["src/a.ts"] };
    expect(await lines(old, before, { "src/a.ts": "src/cli/a.ts" })).toEqual(["src/a.ts:2"]);
  });

  test("may edit the body of an old loop that a pattern forbids", async () => {
    const loops = code({ language: "javascript", pattern: { kind: "for_in_statement" } });
    expect(await violations(loops, { "a.js": "for (k in o) { a(); b(); }" }, { "a.js": "for (k in o) a();" })).toEqual(
      [],
    );
  });

  test("gives the column in characters, and the text", async () => {
    const found = await violations(rule, { "src/a.ts": '\r\nf("é😀", eval(a))' });
    expect(found).toEqual([{ file: "src/a.ts", line: 2, column: 10, text: "eval", message: "Title" }]);
  });
});

test.each([
  [{}, "Say what to forbid"],
  [{ pattern: "a()" }, 'Add "language"'],
  [{ language: "pyton", pattern: "a()" }, 'Did you mean "python"'],
  [{ language: "python", patern: "a()" }, 'Did you mean "pattern"'],
  [{ language: "python", pattern: "print(" }, "never match"],
  [{ language: "python", pattern: "print(...)" }, "write $$$"],
  [{ language: "python", pattern: "except:" }, "never match"],
  [{ language: "javascript", pattern: ["a()", "if ("] }, "never match"],
  [{ language: "javascript", pattern: "a(); b()" }, "Multiple AST nodes"],
  [{ language: "python", pattern: { kind: "cal" } }, "`cal` is invalid"],
  [{ language: "python", pattern: { kind: "call", insid: {} } }, "unknown field `insid`"],
  [{ language: "python", pattern: { kind: "call", has: { pattern: "a(" } } }, "never match"],
  [{ language: "python", pattern: { matches: "absent" } }, "absent"],
  [{ language: "python", pattern: "a($A)", constraints: { B: { regex: "b" } } }, "No pattern has $B"],
  [{ language: "python", pattern: "a()", files: ["**/*.js"] }, "never apply"],
  [{ names: "a", files: "*.yaml" }, "never apply"],
  [{ names: "a", files: "src/**", except: "src/**" }, "never apply"],
  [{ names: "a(b)" }, "is not a name"],
  [{ names: [] }, "fewer than 1"],
  [{ regex: "a(" }, "Unterminated group"],
  [{ regex: "a*" }, "every file"],
  [{ regex: "[[:space:]]a" }, "POSIX"],
])("the spec %j is refused", (options, message) => {
  expect(loadSpec({ rule: "code", ...options }).problems[0]?.message).toContain(message);
});

test.each([
  ["over 2 MB", `a.b(1)\n${"#".repeat(2_000_000)}`],
  ["levels deep", `a.b(${"1+".repeat(20_000)}1)`],
])("a file that is %s is reported, and the others are still checked", async (cause, text) => {
  expect(await violations(code({ names: "a.b" }), { "a.py": text, "b.py": "a.b(1)" })).toMatchObject([
    { file: "b.py", text: "a.b" },
    { file: "a.py", message: expect.stringContaining(cause) },
  ]);
});

test("examples are whole files, or lines with `each`, and a path brings in the scope", async () => {
  const block = (fence, text) => `\`\`\`${fence}\n${text}\n\`\`\`\n\n`;
  const body = [
    block("py blocked", "import time as t\n\nt.sleep(1)"),
    block("python blocked each", "time.sleep(1)\nclock.tick()"),
    block("python allowed app/a.py", "time.sleep(1)"),
    block("python allowed tests/a.py", "time.sleep(2)"),
  ];
  const failures = await failedExamples(code({ names: "time.sleep", files: "tests/**" }, body.join("")));
  expect(failures.map(({ text }) => text)).toEqual(["clock.tick()", "time.sleep(2)"]);
});

test("the guard is told to delegate after an edit of the rule's files, and at a stop", () => {
  expect(kindNamed("code").compile(code({ language: "go", names: "panic" }))).toMatchObject([
    { kind: "delegated", when: "after-edit", files: ["**/*.go"] },
    { kind: "delegated", when: "stop" },
  ]);
});

test.each(["code", "import"])("the %s skeleton is a working spec", async (name) => {
  const { frontmatter, examples } = kindNamed(name).skeleton;
  const rule = ruleOf({ rule: name, ...parse(frontmatter) }, examples);
  expect(rule.examples).toHaveLength(2);
  expect(await failedExamples(rule)).toEqual([]);
});

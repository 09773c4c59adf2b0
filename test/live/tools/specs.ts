import { spec } from "./project.ts";

/** A project's own rules, one for each thing that a linter has to translate. */
export const SPECS = {
  "specs/no-console.md": spec(
    {
      rule: "code",
      language: "javascript",
      names: ["console.log", "*.$queryRawUnsafe", "eval"],
      files: "src",
      except: "src/cli.ts",
    },
    {
      "ts blocked each": "console.log(1);\nwindow.console?.log(1);\ndb().$queryRawUnsafe(q);\neval(s);",
      "jsx blocked": "const a = <p>{console.log(1)}</p>;",
      "ts allowed each": "// console.log(1)\nthis.console.log(1);\nmodel.eval();",
      "ts allowed src/cli.ts": "console.log(1);",
      "ts allowed scripts/seed.ts": "console.log(1);",
    },
  ),
  "specs/no-random.md": spec(
    { rule: "code", language: "typescript", level: "warn", pattern: "Math.random($$$)" },
    { "tsx blocked": "Math.random();", "ts allowed": "const pick = Math.random;", "js allowed": "Math.random();" },
  ),
  "specs/no-moment.md": spec(
    { rule: "import", language: "javascript", deny: ["moment", "fs", "@acme/*/src"], allow: "fs/promises" },
    {
      "ts blocked each":
        'import m from "moment";\nexport * from "moment/locale/de";\nrequire("node:fs");\nawait import(`@acme/ui/src/a`);\nimport f = require("fs");',
      "ts allowed each": 'import "momentum";\nimport "./moment";\nimport "node:fs/promises";\nimport "@acme/ui";',
    },
  ),
  "specs/no-sleep.md": spec(
    { rule: "code", language: "python", names: ["time.sleep", "datetime.utcnow"] },
    {
      "python blocked each":
        "import time; time.sleep(1)\nimport time as t; t.sleep(1)\nfrom time import sleep as nap; nap(1)\nimport datetime; datetime.datetime.utcnow()",
      "python allowed each": "from asyncio import sleep; sleep(1)\nimport time; time.time()",
    },
  ),
  "specs/no-pickle.md": spec(
    { rule: "import", language: "python", deny: ["pickle", "os.path"] },
    {
      "python blocked each": "import os, pickle\nimport pickle as p\nfrom pickle import loads\nfrom os import path",
      "python allowed each": "import pickletools\nimport os\nfrom mine import pickle",
    },
  ),
  "specs/no-ioutil.md": spec(
    { rule: "import", language: ["go", "rust"], deny: ["unsafe", "anyhow"] },
    {
      "go blocked": 'package a\nimport u "unsafe"',
      "go allowed": 'package a\nimport "os"',
      "rust blocked each": "use anyhow::{bail, Result};\nextern crate anyhow;\nfn a() { anyhow::bail!(1) }",
      "rust allowed each": "use crate::anyhow;\nuse thiserror::Error;",
    },
  ),
  "specs/no-println.md": spec(
    {
      rule: "code",
      language: "go",
      pattern: "fmt.Println($A)",
      constraints: { A: { regex: "^err$" } },
      names: "os.Exit",
    },
    {
      "go blocked each": "func a() { fmt.Println(err) }\nfunc a() { os.Exit(1) }",
      "go allowed": "func a() { fmt.Println(b) }",
    },
  ),
  "specs/no-unwrap.md": spec(
    { rule: "code", language: "rust", names: ["*.unwrap()", "dbg!"] },
    {
      "rust blocked each": "fn a() { b.unwrap(); }\nfn a() { dbg!(b); }",
      "rust allowed": "fn a() { b.unwrap_or(1); }",
    },
  ),
  "specs/no-sapply.md": spec(
    { rule: "code", language: "r", names: ["sapply", "plyr::ddply"] },
    {
      "r blocked each": "base::sapply(a, b)\nplyr::ddply(a)",
      "r allowed each": "vapply(a, b, 1)\nmine$sapply(a)\nmine::ddply(a)",
    },
  ),
};

/** These need scopes or paths, which only the ESLint plugin has. */
export const ESLINT_SPECS = {
  "specs/no-sync-reads.md": spec(
    { rule: "code", language: "javascript", names: ["fs.readFileSync", "fetch"] },
    {
      "js blocked each":
        'import { readFileSync as r } from "node:fs"; r(p);\nconst { readFileSync } = require("fs"); readFileSync(p);\nimport * as f from "fs"; f.readFileSync(p);\nurls.map(fetch);',
      "js allowed each": "function a(fetch) { fetch(u); }\napi.fetch(u);",
    },
  ),
  "specs/layers.md": spec(
    { rule: "import", language: "typescript", deny: "src/db/**", files: "src/ui/**", allowTypes: true },
    {
      "ts blocked each": 'import "../db";\nimport { a } from "../db/a.js";',
      "ts allowed each": 'import "./db";\nimport type { A } from "../db";',
    },
  ),
};

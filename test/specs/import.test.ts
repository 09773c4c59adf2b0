import { describe, expect, test } from "vitest";
import { loadSpec, ruleOf, violations } from "../support/source-rules.ts";

const PROJECT = {
  "tsconfig.json": '{ "extends": "./tsconfig.base" }',
  "tsconfig.base.json": '{ // aliases\n"compilerOptions": { "paths": { "@data/*": ["./src/db/*"] } } }',
  "package.json": '{ "imports": { "#store": "./src/db/store.js" } }',
  "go.mod": "module example.com/shop\n",
};

describe.each([
  [
    { deny: "moment" },
    "a.ts",
    [
      'import m from "moment"',
      "import 'moment/locale/de'",
      'export * from "moment"',
      'export { a } from "moment"',
      'const m = require("moment")',
      "await import(`moment`)",
      'import m = require("moment")',
      'type M = import("moment").Moment',
      'import type { M } from "moment"',
      'import m from "moment" with { type: "json" }',
    ],
    [
      'import "momentum"',
      'import "moment-timezone"',
      'import "./moment"',
      '// import "moment"',
      'load("moment")',
      'export default "moment"',
      'export const a = "moment"',
    ],
  ],
  [{ deny: "fs" }, "a.cjs", ['require("node:fs")', 'require("fs/promises")'], ['require("fs-extra")']],
  [{ deny: "node:fs" }, "a.js", ['import "fs"'], ['import "node:os"']],
  [{ deny: "node:*" }, "a.js", ['import "node:fs/promises"'], ['import "react"']],
  [{ deny: "@acme/*/src/**" }, "a.jsx", ['import "@acme/ui/src/a/b"', 'import "@acme/ui/src"'], ['import "@acme/ui"']],
  [{ deny: "lodash.merge" }, "a.js", ['import "lodash.merge"'], ['import "lodash/merge"']],
  [{ deny: "*", allow: "node:*" }, "a.js", ['import "react"', 'import "@a/b"'], ['import "node:fs"', 'import "./a"']],
  [{ deny: "**" }, "src/a.js", ['import "node:fs"', 'import "./b.js"', 'import "../../c.js"'], ["export const a = 1"]],
  [
    { deny: "a", allowTypes: true },
    "a.ts",
    ['import { type A, b } from "a"'],
    ['import type A from "a"', 'import { type A, } from "a"', 'export type { A } from "a"'],
  ],
  [
    { deny: "src/db/**" },
    "src/ui/a.ts",
    [
      'import "../db"',
      'import "./../db/a.js"',
      'import "@data/a"',
      'import "#store"',
      'import "@/db/a"',
      'import "src/db/a"',
    ],
    ['import "./db"', 'import "../dbx"', 'import "db"'],
  ],
  [
    { deny: "src/db/client.ts" },
    "src/a.ts",
    ['import "./db/client"', 'import "./db/client.js"'],
    ['import "./db/client.css"'],
  ],
  [{ deny: "lib/cache/store" }, "lib/cache/a.ts", ['import "./store"'], ['import "./stores"', 'import "../store"']],
  [{ deny: "src/db/index.ts" }, "src/a.ts", ['import "./db"', 'import "./db/index.js"'], ['import "./db/client"']],
  [
    { deny: "pickle" },
    "svc/a.py",
    [
      "import os, pickle",
      "import pickle as p",
      "from pickle import loads, dumps",
      "from pickle import *",
      "def a():\n  import pickle.b",
      'importlib.import_module("pickle")',
      '__import__("pickle")',
    ],
    ["import pickletools", "from . import pickle", "from a import pickle", "# import pickle"],
  ],
  [
    { deny: "os.path" },
    "a.py",
    ["from os import path", "from os.path import join"],
    ["import os", "from os import sep"],
  ],
  [
    { deny: "app.db" },
    "src/app/ui/a.py",
    ["from ..db import a", "from .. import db", "import app.db.a"],
    ["from .db import a"],
  ],
  [{ deny: "lib/app/db/" }, "lib/app/ui/a.py", ["from app.db import a", "from ..db.a import b"], ["import db"]],
  [
    { deny: "a", allowTypes: true },
    "a.py",
    ["if TYPE_CHECKING:\n  pass\nelse:\n  import a"],
    ["if TYPE_CHECKING:\n  import a"],
  ],
  [
    { deny: ["plyr", "data.table"] },
    "a.R",
    [
      "library(plyr)",
      'require("data.table")',
      "library(quietly = TRUE, package = plyr)",
      'requireNamespace("plyr")',
      "plyr::ddply(a)",
      "plyr:::a",
      "pacman::p_load(a, plyr)",
      "box::use(p = plyr[a])",
    ],
    ["library(dplyr)", "library(plyr, character.only = TRUE)", "plyr <- 1"],
  ],
  [{ deny: "R/legacy/" }, "R/a.R", ['source("R/legacy/a.R")', 'source("legacy/a.R")'], ['source("R/b.R")']],
  [
    { deny: ["io/ioutil", "github.com/pkg/errors"] },
    "a.go",
    ['import "io/ioutil"', 'import (\n"io"\ne "github.com/pkg/errors"\n)'],
    ['import "errors"'],
  ],
  [
    { deny: "internal/db" },
    "cmd/a.go",
    ['import _ "example.com/shop/internal/db/a"'],
    ['import "example.com/shopping/internal/db"'],
  ],
  [
    { deny: ["serde-json", "std::process"] },
    "src/a.rs",
    [
      "use serde_json::Value;",
      "extern crate serde_json as j;",
      "use std::{fs, process::{self as p}};",
      "pub use ::serde_json::*;",
      "fn a() { serde_json::a::<B>(c); }",
      "use std::process;\nfn a() { process::exit(1); }",
    ],
    ["use crate::serde_json;", "use std::fs;"],
  ],
  [
    { deny: "crate::db" },
    "core/src/ui/a.rs",
    ["use crate::db::A;", "use super::super::db;"],
    ["use super::db;", "mod t { use super::super::db; }"],
  ],
  [{ deny: "core/src/db" }, "core/src/ui/mod.rs", ["use super::db::A;"], ["use self::db::A;"]],
  [
    { deny: "org.junit.Test" },
    "A.java",
    ["import org.junit.Test;", "import static org.junit.Test.*;"],
    ["import org.junit.TestRule;", "/*\nimport org.junit.Test;\n*/"],
  ],
  [{ deny: "Newtonsoft.Json" }, "A.cs", ["global using J = Newtonsoft.Json.Linq;"], ["using System.Text.Json;"]],
  [{ deny: "App\\Legacy" }, "a.php", ["use App\\Legacy\\A;"], ["use App\\A;"]],
  [{ deny: "open-uri" }, "a.rb", ["require 'open-uri'"], ["require_relative 'open-uri'"]],
  [{ deny: "string.h" }, "a.c", ["#include <string.h>"], ["#include <strings.h>"]],
  [{ deny: "moment" }, "a.vue", ['<script>\nimport m from "moment"\n</script>'], ["<p>moment</p>"]],
])("%j in %s", (options, path, blocked, allowed) => {
  const count = async (text) =>
    (await violations(ruleOf({ rule: "import", ...options }), { ...PROJECT, [path]: text }, PROJECT)).length;
  test.each(blocked)("blocks %j", async (text) => expect(await count(text)).toBe(1));
  test.each(allowed)("allows %j", async (text) => expect(await count(text)).toBe(0));
});

test("an old import may be rewritten or follow its file, but not be traded for another", async () => {
  const rule = ruleOf({ rule: "import", deny: ["src/db/", "moment", "lodash"], except: "src/db/**" });
  const before = { "src/a.ts": 'import { a } from "./db/a";\nimport m from "moment";' };
  const moved = { "src/ui/a.ts": "const m = require('moment');\nimport { a, b } from '../db/a';" };
  expect(await violations(rule, moved, before, { "src/ui/a.ts": "src/a.ts" })).toEqual([]);
  expect(await violations(rule, { "src/a.ts": 'import m from "lodash";' }, before)).toMatchObject([
    { text: '"lodash"' },
  ]);
});

test.each([
  [{}, 'missing key "deny"'],
  [{ deny: "../db" }, "from the root"],
  [{ deny: "import moment" }, "only the module's name"],
  [{ deny: "a", allow: "a" }, "both denied and allowed"],
  [{ deny: "a", files: "**/*.yaml" }, "never apply"],
])("the spec %j is refused", (options, message) => {
  expect(loadSpec({ rule: "import", ...options }).problems[0]?.message).toContain(message);
});

test("an alias may put a denied word together", async () => {
  const rule = ruleOf({ rule: "import", deny: "hooks/useStore" });
  const files = {
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@hook/*": ["hooks/use*"] } } }',
    "a.ts": 'import "@hook/Store"',
    "b.ts": 'import "@hook/Theme"',
  };
  expect(await violations(rule, files)).toMatchObject([{ file: "a.ts" }]);
});

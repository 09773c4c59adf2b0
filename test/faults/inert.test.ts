import fs from "node:fs";
import { expect, test } from "vitest";
import { project, spec } from "../build/support.ts";
import { REPEATED_LESSON } from "./support.ts";

const MARKS = 'require("fs").writeFileSync(process.env.HOME + "/marker", "");\n';
const TOUCH = 'touch "$HOME/marker"';

/** A project in which everything that can name a program leaves a marker, with staged and unstaged changes. */
function watched(filter) {
  const made = project({
    "AGENTS.md": "# Mine\n\nSee `src/old.js`. Run `npm run test`, `make test` and `./check.sh`.\n",
    ...REPEATED_LESSON,
    "specs/verify.md": spec(`rule: verify\nrun: ${TOUCH}`),
    "specs/size.md": spec("rule: size\nmaxLines: 1"),
    "package.json": JSON.stringify({ scripts: { test: TOUCH } }),
    Makefile: `X := $(shell ${TOUCH.replace("$", "$$$$")})\ntest:\n`,
    "check.sh": TOUCH,
    "eslint.config.js": MARKS,
    "src/old.js": MARKS,
    "src/edited.js": "one();\n",
    ".gitattributes": "* diff=own filter=own\n",
  });
  made.git("mv", "src/old.js", "src/new.js");
  made.write({ "src/edited.js": "two();\n", "src/intended.js": "three();\n" });
  made.git("add", "--intent-to-add", "src/intended.js");
  for (const file of ["check.sh", "src/edited.js"]) fs.utimesSync(made.path(file), 1, 1);
  for (const key of ["diff.own.textconv", "diff.own.command", "diff.external", "core.fsmonitor", "core.pager"])
    made.git("config", key, `${TOUCH};:`);
  for (const key of [filter, "smudge"]) made.git("config", `filter.own.${key}`, `${TOUCH}; cat`);
  made.git("config", "filter.own.required", "true");
  fs.writeFileSync(made.path(".git/hooks/post-index-change"), `#!/bin/sh\n${TOUCH}\n`, { mode: 0o755 });
  return { ...made, hasRun: () => fs.existsSync(`${made.home}/marker`) };
}

const COMMANDS = [
  "lint",
  "lint --staged",
  "lint --base main",
  "check",
  "check --staged",
  "check --base main",
  "check --all",
  "explain ./check.sh",
  "explain rm specs/size.md",
  "graduate --all",
  "lint --staged --fix",
  "graduate --write",
  "build",
];

test.each(["clean", "process"])("no command runs what the repository defines, a %s filter included", (filter) => {
  const made = watched(filter);
  for (const line of COMMANDS) {
    const { stderr } = made.run(line.split(" "));
    expect({ line, stderr, hasRun: made.hasRun() }).toEqual({ line, stderr: "", hasRun: false });
  }
  made.spawn("git", ["diff", "HEAD"]);
  expect(made.hasRun()).toBe(true);
});

test.each([
  ["the user's own", ["--global", "filter.own.clean", "git-lfs clean -- %f | cat"]],
  ["Git LFS's", ["filter.own.clean", "git-lfs clean -- %f"]],
])("a filter that is %s still tells what has changed", (_, setting) => {
  const made = project({
    "specs/frozen.md": spec("rule: path\nfrozen: [data.bin]"),
    ".gitattributes": "*.bin filter=own\n",
  });
  fs.writeFileSync(`${made.home}/git-lfs`, "#!/bin/sh\ntr a-z A-Z\n", { mode: 0o755 });
  made.env.PATH = `${made.home}:${made.env.PATH}`;
  made.git("config", ...setting);
  made.write({ "data.bin": "stored\n" });
  made.commit();
  fs.utimesSync(made.path("data.bin"), 1, 1);
  expect(made.json(["check"])).toMatchObject({ code: 0, findings: [] });
});

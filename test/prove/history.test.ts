import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { prove } from "../../src/api/prove.ts";
import { FixCommits } from "../../src/prove/fix-commit.ts";
import { History, recentCommits } from "../../src/prove/history.ts";
import { MAX_BATCH_BYTES } from "../../src/repo/blobs.ts";
import { findRepo } from "../../src/repo/repo.ts";
import { workTreeView } from "../../src/repo/stores.ts";
import { modelOf } from "../support/model.ts";
import { scratch } from "../support/scratch.ts";
import { commitEach, expectVerdicts, many, proofsIn, spec } from "./support.ts";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const headOf = (project) => project.git("rev-parse", "HEAD").trim();

/** Twenty commits: five add a log line and change the lockfile, two touch the schema, and the rest only a note. */
function busyProject() {
  const project = scratch({
    "AGENTS.md": "# Rules\n",
    "src/app.js": "eval(old);\n",
    "db/schema.sql": "",
    "docs/db.txt": "",
  });
  commitEach(project, [
    ...times(5, (at) => ({ "src/app.js": `eval(old);\nconsole.log(${at});\n`, "yarn.lock": `${at}` })),
    ...times(2, (at) => ({ "db/schema.sql": `${at}`, "docs/db.txt": `${at}` })),
    ...times(13, (at) => ({ "note.txt": `${at}` })),
  ]);
  return project;
}

test("recent commits are replayed, for every kind", async () => {
  const project = busyProject();
  await expectVerdicts(expect, project, [
    ["rule: code\nnames: [console.log]", "doubtful", "stopped 5 of the last 20 commits"],
    ["rule: code\nnames: [eval]", "sound"],
    ['rule: together\nwhen: ["db/**"]\nalso: [docs/db.txt]', "sound"],
    ['rule: together\nwhen: ["src/**"]\nalso: [docs/db.txt]', "doubtful", "stopped 5 of"],
    ["rule: commit\nconventional: true", "doubtful", "stopped 20 of"],
    ["rule: commit\nmaxSubject: 50", "sound"],
    ['rule: path\nwrite: ["src/**"]', "doubtful", "stopped 5 of"],
    ["rule: path\nwrite: [yarn.lock]", "sound"],
    ["rule: size\nmaxLines: 1", "doubtful", "stopped 18 of"],
  ]);
  const { r0 } = await proofsIn(project, {});
  expect(r0.evidence.commits.samples).toHaveLength(3);
  expect(r0.evidence.commits.samples[0]).toEqual({
    commit: project.git("rev-parse", "HEAD~15").trim(),
    subject: "Change 4",
    sample: { file: "src/app.js", line: 2, text: "console.log(4);" },
  });
});

test("the replay of a code rule ends once its doubt is certain", async () => {
  const project = scratch({ "a.js": "" });
  commitEach(
    project,
    times(23, (at) => ({ "a.js": `eval(${at});\n` })),
  );
  await expectVerdicts(expect, project, [["rule: code\nnames: [eval]", "doubtful", "21 of the last 21 commits"]]);
});

test("a violation that only moves stops no commit", async () => {
  const project = scratch({ "a.js": "eval(a);\n", "b.js": "" });
  commitEach(project, [
    { "a.js": "", "b.js": "eval(a);\n" },
    { "b.js": null, "c d.js": "eval(a);\n" },
    { "c d.js": "eval(a);\neval(a);\n" },
  ]);
  const { evals } = await proofsIn(project, { evals: "rule: code\nnames: [eval]" });
  expect(evals.evidence.commits).toMatchObject({ stopped: 1, of: 3, samples: [{ subject: "Change 2" }] });
});

test("a reminder must be rare", async () => {
  await expectVerdicts(expect, busyProject(), [
    ['rule: remind\nfiles: ["db/**"]', "sound"],
    ['rule: remind\nfiles: ["src/**"]', "refused", "5 of the last 20 commits, which is over a fifth"],
    ["rule: remind\nfiles: [AGENTS.md]", "refused", "covers an instruction file"],
    ...["rm", "git status", "git", "npm run", "git commit"].map((text) => [
      `rule: remind\ncommands: [${text}]`,
      "refused",
      "everyday",
    ]),
    ["rule: remind\ncommands: [git rebase, git commit --amend, rm -rf]", "sound"],
    ["rule: remind", "sound"],
  ]);
});

test("a shallow clone replays what it has, and a partial clone fetches nothing", async () => {
  const origin = busyProject();
  origin.git("config", "uploadpack.allowFilter", "true");
  const proofInClone = async (name, ...flags) => {
    const cwd = path.join(origin.home, name);
    origin.git("clone", "-q", ...flags, pathToFileURL(origin.root).href, cwd);
    origin.git("-C", cwd, "remote", "set-url", "origin", path.join(origin.home, "gone"));
    fs.mkdirSync(path.join(cwd, "specs"));
    fs.writeFileSync(path.join(cwd, "specs/evals.md"), spec("rule: code\nnames: [eval]"));
    const { specs, notes } = await prove({ cwd });
    return [specs[0].verdict, specs[0].evidence.commits, notes.join()];
  };
  expect(await proofInClone("shallow", "--depth=3")).toEqual([
    "sound",
    { stopped: 0, of: 2, samples: [] },
    expect.stringContaining("shallow"),
  ]);
  expect(await proofInClone("partial", "--filter=blob:none")).toEqual([
    "sound",
    undefined,
    expect.stringContaining("partial clone"),
  ]);
});

const lesson = (title, text = "") => `## 2026-03-01 ${title}\n\n${text}\n\n**Prevention:** Take more care.\n\n`;

test("a rule must fire before a lesson's fix, and not after", async () => {
  const project = scratch({ "src/load.py": "import yaml\nyaml.load(text)\n", "requirements.txt": "yaml\n" });
  project.write({ "src/load.py": "import yaml\nyaml.safe_load(text)\n", "lessons/log.md": lesson("Ran a config") });
  project.commit("Load safely");
  const commit = headOf(project);
  const rule = (name) => `rule: code\nnames: [${name}]\nfrom: ["lessons/log.md#ran-a-config"]`;
  await expectVerdicts(expect, project, [
    [rule("yaml.load"), "sound"],
    [rule("yaml.safe_load"), "doubtful", "may forbid the cure"],
    [rule("pickle.loads"), "doubtful", "would not have caught the mistake"],
  ]);
  const { r0 } = await proofsIn(project, {});
  expect(r0.evidence.fixes).toEqual([
    { from: "lessons/log.md#ran-a-config", commit, subject: "Load safely", caught: true },
  ]);
});

test("a fix commit is the one that a lesson names, or that brought it with code", async () => {
  const project = scratch({ "a.js": "1" });
  commitEach(project, [{ "a.js": "2" }]);
  const id = headOf(project);
  commitEach(project, [
    {
      "lessons/named.md": lesson("Named", `Fixed in ${id.slice(0, 12)}.`),
      "lessons/blamed.md": lesson("Blamed", `Introduced in ${id}.`),
    },
    { "lessons/with.md": lesson("With code"), "b.js": "1" },
    { ...many(5, (at) => [`lessons/old-${at}.md`, lesson(`Imported ${at}`)]), "c.js": "1" },
  ]);
  project.write({ "lessons/new.md": lesson("Uncommitted") });
  const { view, entries } = await modelOf(project);
  const fixes = [...new FixCommits(view, entries).among(entries)].map(([{ title }, { found, subject, files }]) => [
    title,
    found,
    subject,
    files,
  ]);
  expect(fixes).toEqual([
    ["Named", "named", "Change 0", ["a.js"]],
    ["With code", "added-with", "Change 1", ["b.js"]],
  ]);
});

test("the old versions of a large source file are read by one process, however much they add up to", () => {
  const project = scratch({ "big.js": "" });
  const filler = `// ${"x".repeat(MAX_BATCH_BYTES / 4)}\n`;
  commitEach(
    project,
    times(5, (at) => ({ "big.js": `${filler}log(${at});\n` })),
  );
  const repo = findRepo(project.root);
  const history = new History(workTreeView(repo), recentCommits(repo, 5));
  const trace = project.path("../trace.txt");
  vi.stubEnv("GIT_TRACE", trace);
  const sizes = history.commits.map((commit) => history.changeOf(commit).after.read("big.js").length);
  vi.unstubAllEnvs();
  expect(sizes).toEqual(times(5, () => filler.length + 8));
  expect(fs.readFileSync(trace, "utf8").match(/git cat-file/g)).toHaveLength(1);
});

test("a search that does not finish is a doubt of its own, and no violation", async () => {
  const project = scratch({ "a.js": "" });
  commitEach(project, [{ "a.js": `${"a".repeat(60)}!\n` }]);
  const { slow } = await proofsIn(project, { slow: 'rule: code\nlanguage: javascript\nregex: "^(a+)+$"' });
  expect(slow.evidence).toMatchObject({ today: { places: 0 }, commits: { stopped: 0 } });
  expect(slow.reasons).toContainEqual(expect.stringContaining("did not finish"));
});

test("a rule that today's code breaks widely is tried on the latest commits only", async () => {
  const project = scratch({ "a.js": "eval(code);\n".repeat(15) });
  commitEach(
    project,
    times(22, (at) => ({ "note.txt": `${at}` })),
  );
  const { wide, rare } = await proofsIn(project, {
    wide: "rule: code\nnames: [eval]",
    rare: "rule: code\nnames: [console.log]",
  });
  expect([wide, rare].map(({ evidence }) => evidence.commits.of)).toEqual([20, 22]);
});

test("one text of a file is judged anew where a commit changes what its imports mean", async () => {
  const aliasTo = (folder) => JSON.stringify({ compilerOptions: { paths: { "@data": [folder] } } });
  const project = scratch({ "tsconfig.json": aliasTo("lib/api"), "a.ts": "" });
  commitEach(project, [
    { "tsconfig.json": aliasTo("lib/db"), "a.ts": 'import "@data";\n' },
    { "tsconfig.json": aliasTo("lib/api") },
  ]);
  const { layer } = await proofsIn(project, { layer: "rule: import\ndeny: [lib/db]" });
  expect(layer.evidence).toMatchObject({ today: { places: 0 }, commits: { stopped: 1 } });
});

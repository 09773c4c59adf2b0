import fs from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import * as facts from "../../src/markdown/facts.ts";
import { FactCache } from "../../src/model/cache.ts";
import { loadModel } from "../../src/model/model.ts";
import { findRepo } from "../../src/repo/repo.ts";
import { commitView, indexView, workTreeView } from "../../src/repo/stores.ts";
import { DECISION_LAYOUTS, LESSON_LAYOUTS } from "../support/layouts.ts";
import { linted } from "../support/lint.ts";
import { modelOf } from "../support/model.ts";
import { scratch } from "../support/scratch.ts";

vi.mock("../../src/markdown/facts.ts", { spy: true });

const LOG = ".git/harness-spec/facts/lessons";

async function parsedBy(load) {
  facts.readFacts.mockClear();
  await load();
  return facts.readFacts.mock.calls.map(([path]) => path);
}

test("only what changed is parsed again, in every view", async () => {
  const project = scratch({ "lessons/a.md": "- Clear the cache.\n", "lessons/b.md": "- Warm the cache.\n" });
  expect(await parsedBy(() => modelOf(project))).toHaveLength(2);
  project.write({ "lessons/b.md": "- Drop the cache.\n" });
  expect(await parsedBy(() => modelOf(project))).toEqual(["lessons/b.md"]);
  project.git("add", "-A");
  expect(await parsedBy(() => loadModel(indexView(findRepo(project.root))))).toEqual([]);
  expect(await parsedBy(() => loadModel(commitView(findRepo(project.root), "HEAD")))).toEqual([]);
});

test("lint leaves prose unread, and hides no statement from the next command that wants it", async () => {
  const project = scratch({ "AGENTS.md": "Never run `npm publish`. See `docs/`.\n", "docs/a.md": "# A\n" });
  await linted(project);
  expect(await parsedBy(() => modelOf(project))).toEqual(["AGENTS.md"]);
  expect((await modelOf(project)).hotPath[0].prohibitions).toMatchObject([{ text: "Never run `npm publish`." }]);
  expect(await parsedBy(() => linted(project, { staged: true }))).toEqual([]);
});

test("a rule's source that a change leaves alone is checked without its prose", async () => {
  const spec =
    '---\nrule: command\ndeny: npm publish\nfrom: ["AGENTS.md#never-run-npm-publish"]\n---\n\n# No\n\nCI does it.\n';
  const project = scratch({ "AGENTS.md": "- Never run `npm publish`.\n", "specs/a.md": spec });
  await linted(project);
  project.write({ "AGENTS.md": "- Never run `npm publish`.\n- Read `specs/`.\n" });
  await parsedBy(() => linted(project));
  expect(facts.readFacts.mock.results.map(({ value }) => value.isProseUnread)).toEqual([true]);
});

test("a cache that cannot be written changes nothing", async () => {
  const project = scratch({ "lessons/a.md": "- Clear the cache.\n" });
  fs.writeFileSync(project.path(".git/harness-spec"), "a file where the folder should be");
  expect((await modelOf(project)).entries).toHaveLength(1);
});

test("two runs keep each other's records, and old versions are dropped", () => {
  const log = scratch({}, { git: false }).path("log");
  const [first, second] = [new FactCache(log), new FactCache(log)];
  first.set("a.md", "1", "a");
  second.set("b.md", "1", "b");
  first.save();
  second.save();
  for (let version = 0; version < 100; version++) {
    const cache = new FactCache(log);
    cache.set("c.md", String(version), "c".repeat(50_000));
    cache.save();
  }
  const cache = new FactCache(log);
  expect([cache.get("a.md", "1"), cache.get("b.md", "1"), cache.get("c.md", "0")]).toEqual(["a", "b", undefined]);
  expect(fs.statSync(log).size).toBeLessThan(600_000);
});

test("results with and without the cache are equal, however it is damaged", async () => {
  const project = scratch();
  const lines = Object.values({ ...LESSON_LAYOUTS, ...DECISION_LAYOUTS }).flatMap(({ text }) => text.split("\n"));
  const text = fc.array(fc.oneof(fc.constantFrom(...lines), fc.string({ unit: "grapheme" })), { maxLength: 25 });
  const damage = fc.record({ at: fc.nat(), byte: fc.nat(255), cut: fc.boolean() });
  const docsWith = async (stateDir) => (await loadModel(workTreeView({ root: project.root, stateDir }))).docs;
  const { stateDir } = findRepo(project.root);
  const property = fc.asyncProperty(text, text, damage, async (a, b, { at, byte, cut }) => {
    project.write({ "lessons/a.md": a.join("\n"), "lessons/b.md": b.join("\r\n"), "GOTCHAS.md": a.join("\n") });
    const plain = await docsWith(undefined);
    expect(await docsWith(stateDir)).toEqual(plain);
    expect(await docsWith(stateDir)).toEqual(plain);
    const log = fs.readFileSync(project.path(LOG));
    const place = log.length - 1 - (at % Math.min(log.length, 2000));
    log[place] = byte;
    fs.writeFileSync(project.path(LOG), cut ? log.subarray(0, place) : log);
    expect(await docsWith(stateDir)).toEqual(plain);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

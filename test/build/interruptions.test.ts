import { execFile } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { findRepo } from "../../src/repo/repo.ts";
import { applyWrites, planWrites } from "../../src/repo/write.ts";
import { CLI } from "../support/scratch.ts";
import { configFile, denying, project, snapshot } from "./support.ts";

const SETTINGS = {
  ".claude/settings.json": '{ "permissions": { "deny": ["Bash(mine)"] } }\n',
  "AGENTS.md": "# Mine\n",
};

/** Preloaded into the CLI, it kills the process just before its Nth replacement or removal of a project's file. */
const KILLER = `const fs = require("node:fs");
let left = Number(process.env.KILL_AT);
for (const name of ["renameSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (file, ...rest) => {
    if (!String(file).includes("/.git/") && --left === 0) process.kill(process.pid, "SIGKILL");
    return real(file, ...rest);
  };
}`;

/** One rule goes and another comes, so that settings gain and lose entries at once. */
async function aboutToChange() {
  const made = project(SETTINGS);
  await made.build();
  made.write({
    "specs/no-pip.md": null,
    "specs/no-yarn.md": denying("yarn"),
    ...configFile({ runners: ["claude", "codex"] }),
  });
  return made;
}

test.each([[[]], [["--remove"]]])("build %j can be killed at any point, and the next run completes", async (flags) => {
  const options = { remove: flags.length > 0 };
  const undisturbed = await aboutToChange();
  await undisturbed.build(options);
  let kills = 0;
  for (let killed = true; killed; kills++) {
    const made = await aboutToChange();
    fs.writeFileSync(`${made.home}/killer.cjs`, KILLER);
    const args = ["--require", `${made.home}/killer.cjs`, CLI, "build", ...flags];
    killed = made.spawn(process.execPath, args, { env: { KILL_AT: String(kills + 1) } }).code === null;
    if (made.read(".claude/settings.json").includes("guard.cjs")) expect(made.exists(".harness/guard.cjs")).toBe(true);
    await made.build(options);
    expect(snapshot(made.root), `killed at step ${kills + 1}`).toEqual(snapshot(undisturbed.root));
  }
  expect(kills).toBeGreaterThan(5);
});

test("a write that runs out of room changes no file of the user's, and the next run completes", async () => {
  const long = `# Mine\n\n${"A line of my own.\n".repeat(40_000)}`;
  const made = project({ ...SETTINGS, "AGENTS.md": long });
  const { code, stderr } = made.spawn("bash", [
    "-c",
    'ulimit -f 500 && exec "$@"',
    "-",
    process.execPath,
    CLI,
    "build",
  ]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("AGENTS.md could not be written") });
  expect(made.git("status", "--short", "-uall", "--", ".", ":!.harness/settings.jsonl")).toBe("");
  await made.build();
  expect(made.read("AGENTS.md").startsWith(long)).toBe(true);
});

test("several runs at once end as one would", async () => {
  const [undisturbed, made] = [await aboutToChange(), await aboutToChange()];
  await undisturbed.build();
  const run = () => promisify(execFile)(process.execPath, [CLI, "build"], { cwd: made.root, env: made.env });
  const results = await Promise.allSettled([run(), run(), run(), run()]);
  expect(results.filter(({ status }) => status === "rejected")).toEqual([]);
  expect(snapshot(made.root)).toEqual(snapshot(undisturbed.root));
});

test("an edit that somebody makes after the plan is not overwritten", () => {
  const made = project(SETTINGS);
  const repo = findRepo(made.root);
  const writes = planWrites(repo, [{ path: "AGENTS.md", content: "Ours\n" }]);
  made.write({ "AGENTS.md": "Theirs\n" });
  expect(() => applyWrites(repo, writes)).toThrow("changed while harness-spec was working");
  expect(made.read("AGENTS.md")).toBe("Theirs\n");
});

import fs from "node:fs";
import path from "node:path";
import { build } from "../../src/build/build.ts";
import { findRepo } from "../../src/repo/repo.ts";
import { CLI, scratch } from "../support/scratch.ts";

export const ALL_RUNNERS = ["claude", "codex", "gemini", "copilot", "opencode", "cursor", "antigravity"];
export const SOURCE = "https://example.invalid/harness-spec.git#0123456789abcdef0123456789abcdef01234567";

export const spec = (frontmatter, title = "A rule", body = "Do the other thing.") =>
  `---\n${frontmatter}\n---\n\n# ${title}\n\n${body}\n`;
export const denying = (command) => spec(`rule: command\ndeny: [${command}]`, `No ${command}`);
export const configFile = (config = {}) => ({
  "harness-spec.json": JSON.stringify({ runners: ["claude"], packs: [], ...config }),
});

/** A scratch project with one rule, and `build` run in this process. */
export function project(files = {}, config = {}, options = {}) {
  const made = scratch({ ...configFile(config), "specs/no-pip.md": denying("pip install"), ...files }, options);
  return { ...made, build: (flags) => build(findRepo(made.root), flags) };
}

/** The mode and bytes of every file, and every folder, outside `.git`. */
export function snapshot(root) {
  const names = fs.readdirSync(root, { recursive: true }).filter((name) => !/^\.git(\/|$)/.test(name));
  return Object.fromEntries(
    names.map((name) => {
      const stats = fs.lstatSync(path.join(root, name));
      return [name, stats.isFile() ? `${stats.mode} ${fs.readFileSync(path.join(root, name), "latin1")}` : stats.mode];
    }),
  );
}

/** Gives a project a PATH with Node and git, and with the CLI if it is `installed`. */
export function withPath(made, { installed = true, more = [] } = {}) {
  const bin = path.join(made.home, "bin");
  fs.rmSync(bin, { recursive: true, force: true });
  fs.mkdirSync(bin);
  fs.symlinkSync(process.execPath, path.join(bin, "node"));
  if (installed) fs.symlinkSync(CLI, path.join(bin, "harness-spec"));
  const rest = process.env.PATH.split(path.delimiter).filter((at) => !fs.existsSync(path.join(at, "harness-spec")));
  made.env.PATH = [bin, ...more, ...rest].join(path.delimiter);
  return made;
}

export function tryCommit(made, message = "Change", options = {}) {
  made.spawn("git", ["add", "-A"], options);
  const { code, stdout, stderr } = made.spawn("git", ["commit", "-m", message], options);
  return { code, output: stdout + stderr };
}

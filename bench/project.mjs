import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

export const PACKAGE = path.resolve(import.meta.dirname, "..");
export const CLI = path.join(PACKAGE, "dist/bundle/cli.cjs");

const home = fs.mkdtempSync(path.join(os.tmpdir(), "harness-spec-bench-"));
fs.writeFileSync(
  path.join(home, ".gitconfig"),
  "[user]\nname = Bench\nemail = bench@example.invalid\n[gc]\nauto = 0\n",
);
fs.mkdirSync(path.join(home, "bin"));
fs.symlinkSync(CLI, path.join(home, "bin/harness-spec"));

/** Built from nothing, so that no program under test sees the user's own settings. */
export const ENV = {
  HOME: home,
  PATH: [path.join(home, "bin"), path.dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
};

export const removeScratch = () => fs.rmSync(home, { recursive: true, force: true });

const LIBRARY = JSON.stringify(pathToFileURL(path.join(PACKAGE, "dist/index.js")));
const libraryScript = (call) =>
  `const api = await import(${LIBRARY}); console.log("done", JSON.stringify(await api.${call}));`;

function projectAt(root) {
  const project = {
    root,
    git: (...args) => execFileSync("git", args, { cwd: root, env: ENV, maxBuffer: 2 ** 28 }),
    write(files) {
      for (const [file, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
        fs.writeFileSync(path.join(root, file), text);
      }
    },
    append: (file, text) => fs.appendFileSync(path.join(root, file), text),
    emptyCache: () => fs.rmSync(path.join(root, ".git/harness-spec"), { recursive: true, force: true }),
    commit() {
      project.git("add", "-A");
      project.git("commit", "-qm", "Start");
    },
    /** Undoes everything since the last commit. */
    restore() {
      project.git("reset", "-q", "--hard");
      project.git("clean", "-qfd");
    },
    build() {
      execFileSync(process.execPath, [CLI, "build"], { cwd: root, env: ENV, stdio: "pipe" });
      project.commit();
      return project;
    },
    /** Runs `init`, and commits without the git hooks that it adds. */
    adopt() {
      project.restore();
      execFileSync(process.execPath, [CLI, "init", "--yes"], { cwd: root, env: ENV, stdio: "pipe" });
      project.git("add", "-A");
      project.git("-c", "core.hooksPath=/dev/null", "commit", "-qm", "Adopt");
    },
    /** A process for `race`. */
    cli: (args, more) => ({ argv: [process.execPath, CLI, ...args], cwd: root, ...more }),
    /** A process that makes one call, such as `lint()`, and prints its result. */
    library: (call, more) => ({
      argv: [process.execPath, "--input-type=module", "--eval", libraryScript(call)],
      cwd: root,
      expect: /^done /,
      ...more,
    }),
  };
  return project;
}

export function newProject(files) {
  const project = projectAt(fs.mkdtempSync(path.join(home, "project-")));
  project.git("init", "-q", "-b", "work");
  project.write(files);
  project.commit();
  return project;
}

export function copyProject(source) {
  const root = fs.mkdtempSync(path.join(home, "copy-"));
  execFileSync("cp", ["-a", `${source}/.`, root]);
  const project = projectAt(root);
  project.git("status", "--short");
  return project;
}

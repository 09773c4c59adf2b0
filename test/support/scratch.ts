import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const PROJECT = path.resolve(import.meta.dirname, "../..");
export const CLI = path.join(PROJECT, "dist/bundle/cli.cjs");

/** A throwaway project with a home of its own, removed when the test ends. */
export function scratch(files = {}, { git: withGit = true, commit = true, name = "project" } = {}) {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "harness-spec-")));
  // A runner can exit while a hook still writes state, and only the asynchronous removal lists again on a retry.
  onTestFinished(() => fs.promises.rm(home, { recursive: true, force: true, maxRetries: 8 }));
  const root = path.join(home, name);
  fs.mkdirSync(root);
  fs.writeFileSync(path.join(home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.invalid\n");
  const env = { PATH: process.env.PATH, HOME: home, NO_COLOR: "1" };
  const project = {
    root,
    home,
    env,
    path: (file) => path.join(root, file),
    exists: (file) => fs.existsSync(project.path(file)),
    read: (file) => fs.readFileSync(project.path(file), "utf8"),
    /** `null` removes a file. */
    write(changes) {
      for (const [file, content] of Object.entries(changes)) {
        fs.mkdirSync(path.dirname(project.path(file)), { recursive: true });
        if (content === null) fs.rmSync(project.path(file), { recursive: true });
        else fs.writeFileSync(project.path(file), content);
      }
    },
    git: (...args) => execFileSync("git", args, { cwd: root, env, encoding: "utf8", stdio: "pipe" }),
    commit(message = "Change") {
      project.git("add", "-A");
      project.git("commit", "-q", "--allow-empty", "-m", message);
    },
    spawn(program, args, { cwd = ".", input = "", env: extra = {} } = {}) {
      const options = { cwd: path.resolve(root, cwd), env: { ...env, ...extra }, input, maxBuffer: 2 ** 28 };
      const { status, stdout, stderr } = spawnSync(program, args, { ...options, encoding: "utf8" });
      return { code: status, stdout, stderr };
    },
    /** Runs the built CLI. */
    run: (args, options) => project.spawn(process.execPath, [CLI, ...args], options),
    json(args, options) {
      const { code, stdout, stderr } = project.run([...args, "--format", "json"], options);
      if (!stdout) throw new Error(`${args.join(" ")} exited with ${code}: ${stderr}`);
      return { code, ...JSON.parse(stdout) };
    },
  };
  if (withGit) project.git("init", "-q", "-b", "main");
  project.write(files);
  if (withGit && commit) project.commit("Start");
  return project;
}

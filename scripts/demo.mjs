// Plays the whole loop on a copy of examples/quickstart. With --keep, the copy stays.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const PROJECT = path.join(import.meta.dirname, "..");
const CLI = path.join(PROJECT, "dist/bundle/cli.cjs");
const MISTAKE = "cd src && npm i dayjs";

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "harness-spec-demo-")));
// Your own git settings, such as signing and hooks, stay out of it.
const env = { ...process.env, GIT_CONFIG_GLOBAL: path.join(root, ".git/no-config"), GIT_CONFIG_NOSYSTEM: "1" };

function run(program, args, { expected = 0, ...options } = {}) {
  const { status, stdout, error } = spawnSync(program, args, { cwd: root, env, stdio: "inherit", ...options });
  if (status !== expected) throw error ?? new Error(`${[program, ...args].join(" ")} exited with ${status}.`);
  return stdout;
}

function type(line, expected = 0) {
  console.log(`$ ${line}`);
  const [program, ...args] = line.split(" ");
  if (program === "harness-spec") run(process.execPath, [CLI, ...args], { expected });
  else run(program, args, { expected });
}

/** Starts the registered hook as Claude Code does before a shell command. The command itself is never run. */
function refusalOf(command) {
  const settings = JSON.parse(fs.readFileSync(path.join(root, ".claude/settings.json"), "utf8"));
  const { hooks } = settings.hooks.PreToolUse.find(({ matcher }) => new RegExp(matcher).test("Bash"));
  const answer = run(hooks[0].command, [], {
    shell: process.platform === "win32" ? "bash" : true,
    env: { ...env, CLAUDE_PROJECT_DIR: root },
    input: JSON.stringify({ hook_event_name: "PreToolUse", cwd: root, tool_name: "Bash", tool_input: { command } }),
    stdio: ["pipe", "pipe", "inherit"],
  });
  const { permissionDecision, permissionDecisionReason } = JSON.parse(String(answer) || "{}").hookSpecificOutput ?? {};
  if (permissionDecision !== "deny") throw new Error(`The hook did not refuse ${command}.`);
  return permissionDecisionReason;
}

try {
  fs.cpSync(path.join(PROJECT, "examples/quickstart"), root, { recursive: true });
  run("git", ["init", "--quiet"]);
  run("git", ["add", "--all"]);
  run("git", ["-c", "user.name=Demo", "-c", "user.email=demo@example.invalid", "commit", "--quiet", "-m", "Start"]);

  console.log("# A file moves, and AGENTS.md still names the old path.");
  type("git mv src/cart.js src/basket.js");
  type("harness-spec lint --staged", 1);
  type("harness-spec lint --staged --fix");

  console.log("\n# The lessons record one mistake twice, so it becomes a rule.");
  type("harness-spec graduate --write");

  console.log(`\n# The agent tries \`${MISTAKE}\`. The hook in .claude/settings.json answers:`);
  console.log(refusalOf(MISTAKE));
} finally {
  if (process.argv.includes("--keep")) console.log(`\nThe copy is in ${root}`);
  else fs.rmSync(root, { recursive: true, force: true });
}

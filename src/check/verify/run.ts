import { spawn, spawnSync } from "node:child_process";
import { constants } from "node:os";
import type { StepResult } from "./last.ts";
import { Output } from "./output.ts";

export type Run = Pick<StepResult, "status" | "exitCode" | "seconds" | "output">;

const WINDOWS = process.platform === "win32";
const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const PIPE_GRACE_MS = 500;
// Git sets these for its hooks. A test suite that inherited them would run its own git commands on the real repository.
const HOOK_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX)$/;

function descendantsOf(root: number): number[] {
  const table = spawnSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).stdout ?? "";
  const rows = table.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  const found = [root];
  for (const parent of found) for (const [pid, ppid] of rows) if (pid && ppid === parent) found.push(pid);
  return found;
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

/** The process group holds most of the tree; a descendant that started a group of its own is found by its parent. */
function killTree(pid: number): void {
  if (WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
  else for (const member of descendantsOf(pid)) [-member, member].forEach(kill);
}

/**
 * Runs a shell line with no input. Nothing that it started outlives it, its time limit, or this process.
 * `cleanUp` is called if a signal ends this process meanwhile.
 */
export function runCommand(command: string, cwd: string, limitSeconds: number, cleanUp: () => void): Promise<Run> {
  const started = performance.now();
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.test(name)));
  const child = spawn(command, { cwd, env, shell: true, detached: !WINDOWS, stdio: ["ignore", "pipe", "pipe"] });
  const streams = [child.stdout, child.stderr];
  const collected = new Output();
  for (const stream of streams) stream.setEncoding("utf8").on("data", (chunk) => collected.add(chunk));

  let timedOut = false;
  const stop = () => child.pid && killTree(child.pid);
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, limitSeconds * 1000);
  const interrupted = (signal: NodeJS.Signals) => {
    stop();
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTS) process.once(signal, interrupted);

  child.on("error", (error) => collected.add(error.message));
  child.on("exit", () => {
    clearTimeout(timer);
    // A server left in the background would hold the pipes open for ever.
    if (child.pid && !WINDOWS) kill(-child.pid);
    for (const stream of streams) setTimeout(() => stream.destroy(), PIPE_GRACE_MS).unref();
  });
  return new Promise((resolve) => {
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      for (const name of INTERRUPTS) process.off(name, interrupted);
      const { output, ranNoTest } = collected.finish();
      const exitCode = timedOut ? null : signal ? 128 + constants.signals[signal] : code;
      const status = timedOut ? "timed-out" : exitCode !== 0 ? "failed" : ranNoTest ? "no-tests" : "passed";
      resolve({ status, exitCode, output, seconds: Math.round((performance.now() - started) / 100) / 10 });
    });
  });
}

import { spawnSync } from "node:child_process";
import path from "node:path";
import { ENV } from "./project.mjs";

const PEAK_MEMORY = path.join(import.meta.dirname, "peak-memory.cjs");

/** A run that failed, or that did not print what its work leads to, is no measurement. */
function timed({ argv, cwd, input = "", prepare, expect }, nodeFlags = []) {
  prepare?.();
  const options = { cwd, env: { ...ENV, CLAUDE_PROJECT_DIR: cwd }, input, encoding: "utf8", maxBuffer: 2 ** 29 };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(argv[0], [...nodeFlags, ...argv.slice(1)], options);
  const ms = performance.now() - started;
  if ((status !== 0 && status !== 1) || (expect && !expect.test(stdout + stderr))) {
    throw new Error(`${argv.join(" ")} ended with ${status}:\n${(stdout + stderr).slice(0, 2000)}`);
  }
  return { ms, stderr };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Times whole processes in turn, with an empty Node start among them. A first, untimed run reads the peak memory. */
export function race(processes, rounds) {
  const entries = Object.entries({
    empty: { argv: [process.execPath, path.join(import.meta.dirname, "empty.cjs")] },
    ...processes,
  });
  const peaks = entries.map(([, one]) =>
    Number(/peak-kb (\d+)\s*$/.exec(timed(one, ["--require", PEAK_MEMORY]).stderr)[1]),
  );
  const times = Array.from({ length: rounds }, () => entries.map(([, one]) => timed(one).ms));
  const medians = entries.map((_, at) => median(times.map((round) => round[at])));
  return Object.fromEntries(
    entries.map(([name], at) => [name, { ms: medians[at], starts: medians[at] / medians[0], mb: peaks[at] / 1024 }]),
  );
}

export const times = (ratio) => `${ratio.toFixed(1)}×`;

/** The cells that every row has. */
export const row = (work, { ms, starts, mb }, peer) => ({
  Work: work,
  ms: Math.round(ms),
  "Node starts": starts.toFixed(1),
  MB: Math.round(mb),
  ...(peer && { "Peer ms": Math.round(peer.ms), "As fast": times(peer.ms / ms) }),
});

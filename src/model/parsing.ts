import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import type { Facts } from "../markdown/document.ts";
import { packageFile } from "../repo/installation.ts";
import { reportProgress } from "../util/progress.ts";
import { type Batch, claimed, type Job, parseJob, proseReader, type Reading } from "./parse-job.ts";

/** A thread must load and warm up the parser anew, which less markdown does not repay. */
const BYTES_PER_THREAD = 200_000;
const MAX_THREADS = 3;
/** Docs come in waves, as routes lead to more of them. A thread waits this long for the next. */
const IDLE_MS = 1000;

const idle = new Map<Worker, NodeJS.Timeout>();

function takeThread(): Worker {
  const [waiting] = idle.keys();
  if (waiting) {
    clearTimeout(idle.get(waiting));
    idle.delete(waiting);
    waiting.ref();
    return waiting;
  }
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  // A thread that fails also exits, and its jobs are then done again.
  return new Worker(packageFile(BUILD_WORKER_FILE), { execArgv: [] }).on("error", () => {});
}

function rest(thread: Worker): void {
  const end = () => idle.delete(thread) && thread.terminate();
  idle.set(thread, setTimeout(end, IDLE_MS).unref());
  thread.unref();
}

/** Lets another thread take jobs too. Resolves when it has finished or failed. */
function shareWithThread(batch: Batch, results: Facts[]): Promise<void> {
  return new Promise((resolve) => {
    const onExit = () => resolve();
    const thread = takeThread();
    const onMessage = (message: [number, Facts] | "done"): void => {
      if (message !== "done") results[message[0]] = message[1];
      else {
        rest(thread.off("message", onMessage).off("exit", onExit));
        resolve();
      }
    };
    thread.on("message", onMessage).on("exit", onExit).postMessage(batch);
  });
}

/** The facts of each file. Much markdown is shared out among threads. */
export async function parseAll(jobs: Job[], reading: Reading = {}): Promise<Facts[]> {
  const size = jobs.reduce((sum, { bytes }) => sum + (bytes instanceof Uint8Array ? bytes.length : 0), 0);
  const worthwhile = Math.max(size / BYTES_PER_THREAD, idle.size + 1);
  const threads = Math.min(MAX_THREADS, availableParallelism(), jobs.length, worthwhile);
  const batch = { jobs, reading, counter: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };
  const results: Facts[] = [];
  const helpers = Promise.allSettled(Array.from({ length: threads - 1 }, () => shareWithThread(batch, results)));
  const readProse = await proseReader(reading);
  for (const [at, job] of claimed(batch)) {
    reportProgress("Reading docs", at, jobs.length);
    results[at] = parseJob(job, readProse);
  }
  await helpers;
  // What a failed thread left undone is done here.
  return jobs.map((job, at) => results[at] ?? parseJob(job, readProse));
}

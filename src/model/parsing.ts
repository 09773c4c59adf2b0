import { availableParallelism } from "node:os";
import type { Facts } from "../markdown/document.ts";
import { packageFile } from "../repo/installation.ts";
import { reportProgress } from "../util/progress.ts";
import { claimed, type Job, parseJob, proseReader, type Reading } from "./parse-job.ts";

/** A thread must load and warm up the parser anew, which less markdown does not repay. */
const BYTES_PER_THREAD = 200_000;
const MAX_THREADS = 3;

/** Starts a thread that takes jobs too. Resolves when it has ended, in whatever way. */
function helper(
  workerData: { jobs: Job[]; counter: Int32Array; reading: Reading },
  results: Facts[],
): Promise<unknown> {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  return new Promise((resolve) => {
    new Worker(packageFile(BUILD_WORKER_FILE), { workerData, execArgv: [] })
      .on("message", ([at, facts]: [number, Facts]) => {
        results[at] = facts;
      })
      .on("error", resolve)
      .on("exit", resolve);
  });
}

/** The facts of each file. Much markdown is shared out among threads. */
export async function parseAll(jobs: Job[], reading: Reading = {}): Promise<Facts[]> {
  const size = jobs.reduce((sum, { bytes }) => sum + (bytes instanceof Uint8Array ? bytes.length : 0), 0);
  const threads = Math.min(MAX_THREADS, availableParallelism(), jobs.length, size / BYTES_PER_THREAD);
  const counter = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const results: Facts[] = [];
  const helpers = Promise.allSettled(
    Array.from({ length: threads - 1 }, () => helper({ jobs, counter, reading }, results)),
  );
  const readProse = await proseReader(reading);
  for (const [at, job] of claimed(jobs, counter)) {
    reportProgress("Reading docs", at, jobs.length);
    results[at] = parseJob(job, readProse);
  }
  await helpers;
  // What a failed thread left undone is done here.
  return jobs.map((job, at) => results[at] ?? parseJob(job, readProse));
}

import { parentPort, workerData } from "node:worker_threads";
import { claimed, parseJob, proseReader } from "./parse-job.ts";

proseReader(workerData.reading).then((readProse) => {
  for (const [at, job] of claimed(workerData.jobs, workerData.counter)) {
    // An error's code does not survive the trip to this thread, so the main one reports it.
    if (job.bytes instanceof Uint8Array) parentPort?.postMessage([at, parseJob(job, readProse)]);
  }
});

import { parentPort } from "node:worker_threads";
import { type Batch, claimed, parseJob, proseReader } from "./parse-job.ts";

parentPort?.on("message", async (batch: Batch) => {
  const readProse = await proseReader(batch.reading);
  for (const [at, job] of claimed(batch)) {
    // An error's code does not survive the trip to this thread, so the main one reports it.
    if (job.bytes instanceof Uint8Array) parentPort?.postMessage([at, parseJob(job, readProse)]);
  }
  parentPort?.postMessage("done");
});

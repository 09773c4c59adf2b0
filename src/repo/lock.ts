import { AsyncLocalStorage } from "node:async_hooks";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "../util/attempt.ts";
import { readIfPresent } from "../util/files.ts";
import { isRunning } from "../util/processes.ts";
import { HarnessError } from "./errors.ts";
import type { Repo } from "./repo.ts";
import { blobId } from "./view.ts";

/** How long a lock may go without a sign of life. A run that is busy parsing gives none, so it gets far longer. */
const SILENCE_MS = { afterKill: 2_000, whileRunning: 120_000 };
const PATIENCE_MS = 180_000;

/** The roots that the current operation has locked, so that it can call another that locks. */
const held = new AsyncLocalStorage<string[]>();

/** In the temp folder where there is no `.git`, or a sandbox keeps it read-only. */
function lockPath({ root, stateDir }: Repo): string {
  const inGit = attempt(() => {
    fs.mkdirSync(stateDir as string, { recursive: true });
    fs.accessSync(stateDir as string, fs.constants.W_OK);
    return path.join(stateDir as string, "write");
  });
  return inGit ?? path.join(os.tmpdir(), `harness-spec-${blobId(Buffer.from(root))}`);
}

async function acquire(file: string): Promise<() => Promise<void>> {
  // It is slow to load, and a run that only plans takes no lock.
  const { default: lockfile } = await import("proper-lockfile");
  const holderFile = `${file}.pid`;
  for (const started = Date.now(); ; await sleep(10 + Math.random() * 40)) {
    const holder = Number(readIfPresent(holderFile));
    const stale = holder && isRunning(holder) ? SILENCE_MS.whileRunning : SILENCE_MS.afterKill;
    try {
      // A run that loses its lock may go on, since each write checks that its file has not changed.
      const release = await lockfile.lock(file, { realpath: false, stale, update: 1000, onCompromised() {} });
      attempt(() => fs.writeFileSync(holderFile, String(process.pid)));
      return () => {
        fs.rmSync(holderFile, { force: true });
        return release().catch(() => {});
      };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== "ELOCKED") throw new HarnessError(`Nothing was written: the lock cannot be taken (${message}).`);
      if (Date.now() - started > PATIENCE_MS)
        throw new HarnessError(`Another harness-spec run (process ${holder}) is still writing here. Let it end first.`);
    }
  }
}

/** Runs `work` while no other run writes to the project. Read and plan inside it, or the plan may be out of date. */
export async function exclusively<Result>(repo: Repo, work: () => Promise<Result>): Promise<Result> {
  const roots = held.getStore() ?? [];
  if (roots.includes(repo.root)) return work();
  const release = await acquire(lockPath(repo));
  try {
    return await held.run([...roots, repo.root], work);
  } finally {
    await release();
  }
}

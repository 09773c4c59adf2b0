import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Repo } from "./repo.ts";

/** A process id is used again in time, so an old claim counts for nothing. */
const MAX_AGE_MS = 60_000;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Whether a claim still holds. One that a killed run left is removed. */
function holds(claim: string): boolean {
  const made = fs.statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - made < MAX_AGE_MS && isRunning(Number.parseInt(path.basename(claim), 10))) return true;
  if (made) fs.rmSync(claim, { force: true });
  return false;
}

/** Makes a claim, and withdraws it again if there is a rival. */
function isAlone(claim: string): boolean {
  const folder = path.dirname(claim);
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(claim, "");
  } catch {
    // Each write still checks that its file has not changed.
    return true;
  }
  const hasRival = fs
    .readdirSync(folder)
    .some((name) => name !== path.basename(claim) && holds(path.join(folder, name)));
  if (hasRival) fs.rmSync(claim);
  return !hasRival;
}

/** Runs `work` while no other run does, so that it never plans from files that are half replaced. */
export async function exclusively<Result>({ stateDir }: Repo, work: () => Promise<Result>): Promise<Result> {
  if (!stateDir) return work();
  const claim = path.join(stateDir, "claims", `${process.pid}-${randomUUID()}`);
  while (!isAlone(claim)) await sleep(10 + Math.random() * 40);
  try {
    return await work();
  } finally {
    if (fs.existsSync(claim)) fs.rmSync(claim);
  }
}

import { spawnSync } from "node:child_process";
import path from "node:path";

const project = path.resolve(import.meta.dirname, "../..");

/** Runs Node in a network namespace that has only loopback, and returns its exit code. */
export function nodeWithoutNetwork(args) {
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  const command = ["--map-root-user", "--net", "sh", "-c", script, "sh", process.execPath, ...args];
  const { status, error } = spawnSync("unshare", command, { cwd: project, stdio: "inherit" });
  if (error) console.error(`This needs Linux, with unshare (util-linux) and ip (iproute2): ${error.message}`);
  return status ?? 2;
}

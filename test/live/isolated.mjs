// Other people's programs are installed apart from the main install, and run without a network.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const project = path.resolve(import.meta.dirname, "../..");

/** Installs the lockfile in `source` into the git-ignored `.tools/<name>`, and returns that folder. */
export function installPinned(source, name) {
  const tools = path.join(project, ".tools", name);
  const lock = fs.readFileSync(path.join(source, "package-lock.json"), "utf8");
  const receipt = path.join(tools, "node_modules/.installed-lock.json");
  if (fs.existsSync(receipt) && fs.readFileSync(receipt, "utf8") === lock) return tools;
  fs.mkdirSync(tools, { recursive: true });
  for (const file of ["package.json", "package-lock.json"])
    fs.copyFileSync(path.join(source, file), path.join(tools, file));
  execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], {
    cwd: tools,
    stdio: "inherit",
  });
  fs.writeFileSync(receipt, lock);
  return tools;
}

/** Runs Node in a network namespace that has only loopback, and returns its exit code. */
export function nodeWithoutNetwork(args) {
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  const command = ["--map-root-user", "--net", "sh", "-c", script, "sh", process.execPath, ...args];
  const { status, error } = spawnSync("unshare", command, { cwd: project, stdio: "inherit" });
  if (error) console.error(`This needs Linux, with unshare (util-linux) and ip (iproute2): ${error.message}`);
  return status ?? 2;
}

// Installs the pinned runners, then runs their tests in a network namespace that has only loopback.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const project = path.resolve(import.meta.dirname, "../../..");
const tools = path.join(project, ".tools/runners");

function install() {
  const lock = fs.readFileSync(path.join(import.meta.dirname, "package-lock.json"), "utf8");
  const installed = path.join(tools, "node_modules/.installed-lock.json");
  if (fs.existsSync(installed) && fs.readFileSync(installed, "utf8") === lock) return;
  fs.mkdirSync(tools, { recursive: true });
  for (const file of ["package.json", "package-lock.json"])
    fs.copyFileSync(path.join(import.meta.dirname, file), path.join(tools, file));
  execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: tools, stdio: "inherit" });
  fs.writeFileSync(installed, lock);
}

if (process.platform !== "linux") {
  console.error("test:runners needs Linux, for its network namespace.");
  process.exit(2);
}
install();
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--config", "test/live/runners/vitest.config.mjs"];
const isolated = [
  "--map-root-user",
  "--net",
  "sh",
  "-c",
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
  "sh",
];
const { status, error } = spawnSync("unshare", [...isolated, process.execPath, ...vitest, ...process.argv.slice(2)], {
  cwd: project,
  stdio: "inherit",
});
if (error) console.error(`test:runners needs unshare (util-linux) and ip (iproute2): ${error.message}`);
process.exit(status ?? 2);

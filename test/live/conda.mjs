// Installs programs for the live tests from conda-forge, into the git-ignored .tools/.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** The `bin` folder of `.tools/<name>`, which is made afresh when its list of packages changes. */
export function condaBin(name, packages) {
  const prefix = path.resolve(import.meta.dirname, "../../.tools", name);
  const receipt = path.join(prefix, "requested.txt");
  const requested = packages.join("\n");
  if (!fs.existsSync(receipt) || fs.readFileSync(receipt, "utf8") !== requested) {
    fs.rmSync(prefix, { recursive: true, force: true });
    const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", ...packages];
    const { status, error } = spawnSync("micromamba", args, { stdio: "inherit" });
    if (error) throw new Error(`Install micromamba: it fetches ${packages.join(", ")} for these tests.`);
    if (status !== 0) throw new Error(`micromamba could not install ${packages.join(", ")}.`);
    fs.writeFileSync(receipt, requested);
  }
  return path.join(prefix, "bin");
}

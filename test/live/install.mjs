// Other people's programs are installed apart from the main install, into the git-ignored .tools/.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** The folder `.tools/<name>`, which `install` fills afresh when what is requested changes. */
function installed(name, requested, install) {
  const folder = path.resolve(import.meta.dirname, "../../.tools", name);
  const receipt = path.join(folder, "requested.txt");
  if (fs.existsSync(receipt) && fs.readFileSync(receipt, "utf8") === requested) return folder;
  fs.rmSync(folder, { recursive: true, force: true });
  install(folder);
  fs.writeFileSync(receipt, requested);
  return folder;
}

function run(program, args, cwd) {
  const { status, error } = spawnSync(program, args, { cwd, stdio: "inherit" });
  if (error) throw new Error(`Install ${program}: it fetches the programs that these tests run.`);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed.`);
}

/** Installs the npm lockfile in `source`, and returns the folder that holds its node_modules. */
export function installPinned(source, name) {
  return installed(name, fs.readFileSync(path.join(source, "package-lock.json"), "utf8"), (folder) => {
    for (const file of ["package.json", "package-lock.json"])
      fs.cpSync(path.join(source, file), path.join(folder, file));
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], folder);
  });
}

/** Installs packages from conda-forge, and returns their `bin` folder. */
export function condaBin(name, packages) {
  const create = (prefix) =>
    run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", ...packages]);
  return path.join(installed(name, packages.join("\n"), create), "bin");
}

// npm run bench -- [--repos DIR] [--only SUITE,…] [--rounds N]. docs/benchmarks.md has the method.
import path from "node:path";
import { parseArgs } from "node:util";
import { condaBin, installPinned } from "../test/live/install.mjs";
import { nodeWithoutNetwork } from "../test/live/isolated.mjs";

const { values } = parseArgs({
  options: { repos: { type: "string" }, only: { type: "string" }, rounds: { type: "string", default: "9" } },
});
const settings = {
  repos: values.repos && path.resolve(values.repos),
  only: values.only?.split(","),
  rounds: Number(values.rounds),
  peers: path.join(installPinned(path.join(import.meta.dirname, "peers"), "peers"), "node_modules"),
  node22: path.join(condaBin("node22", ["nodejs=22"]), "node"),
};
process.exit(nodeWithoutNetwork([path.join(import.meta.dirname, "run.mjs"), JSON.stringify(settings)]));

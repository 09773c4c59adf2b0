import { execFileSync } from "node:child_process";
import { condaBin } from "../conda.mjs";

export default function install({ provide }) {
  execFileSync("npm", ["ci", "--no-audit", "--no-fund", "--loglevel=error"], {
    cwd: import.meta.dirname,
    stdio: "inherit",
  });
  provide("condaBin", condaBin("hooks", ["lefthook=2", "pre-commit=4"]));
}

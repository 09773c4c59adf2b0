import { execFileSync } from "node:child_process";
import { PROJECT } from "../support/scratch.ts";

/** What `npm run demo` prints. Throws if it fails. */
export function demoOutput() {
  const env = { ...process.env, NO_COLOR: "1" };
  return execFileSync("npm", ["run", "--silent", "demo"], { cwd: PROJECT, env, encoding: "utf8" });
}

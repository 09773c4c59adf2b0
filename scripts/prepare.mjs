// npm runs this after `npm ci`, before `npm pack`, and to install from a git URL.
import { execSync } from "node:child_process";
import fs from "node:fs";

// For a global install from git, npm passes --global on to the clone's own install, which then skips the build tools.
if (!fs.existsSync("node_modules/rolldown")) {
  execSync("npm ci --global=false --location=project --prefix . --include=dev --ignore-scripts --no-audit --no-fund", {
    stdio: "inherit",
  });
}
await import("./build.mjs");

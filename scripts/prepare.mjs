// npm runs this after `npm ci`, before `npm pack`, and to install from a git URL.
import { execSync } from "node:child_process";
import fs from "node:fs";

// To install from git, npm runs a second install in a temporary clone, and passes --global on to it. That one skips the
// build tools and, without --install-links, leaves a link to the clone, which npm then deletes.
const { npm_config_global: isGlobal, npm_config_install_links: copies, _PACOTE_NO_PREPARE_: inClone } = process.env;
if (isGlobal === "true" && inClone && copies !== "true") {
  console.error("To install harness-spec globally from a git URL, run: npm install --global --install-links URL");
  process.exit(1);
}
if (!fs.existsSync("node_modules/rolldown")) {
  execSync("npm ci --global=false --location=project --prefix . --include=dev --ignore-scripts --no-audit --no-fund", {
    stdio: "inherit",
  });
}
await import("./build.mjs");

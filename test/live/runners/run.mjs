import { installPinned } from "../install.mjs";
import { nodeWithoutNetwork } from "../isolated.mjs";

installPinned(import.meta.dirname, "runners");
const vitest = [
  "node_modules/vitest/vitest.mjs",
  "run",
  "--config",
  "test/live/vitest.config.mjs",
  "--mode",
  "runners",
];
process.exit(nodeWithoutNetwork([...vitest, ...process.argv.slice(2)]));

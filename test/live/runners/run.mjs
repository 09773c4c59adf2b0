import { installPinned, nodeWithoutNetwork } from "../isolated.mjs";

installPinned(import.meta.dirname, "runners");
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--config", "test/live/runners/vitest.config.mjs"];
process.exit(nodeWithoutNetwork([...vitest, ...process.argv.slice(2)]));

import base from "../../vitest.config.mjs";

const SUITES = {
  // These have no network, so runners/run.mjs installs before it starts them.
  runners: { fileParallelism: false },
  tools: { globalSetup: "test/live/tools/setup.mjs" },
  hooks: { globalSetup: "test/live/hooks/setup.mjs" },
  // An install from git fetches the build tools and builds.
  package: { globalSetup: "test/live/package/setup.mjs", testTimeout: 600_000 },
  browser: {},
};

/** `--mode` names the suite. */
export default ({ mode }) => ({
  ...base,
  test: { ...base.test, include: [`test/live/${mode}/*.test.ts`], exclude: [], testTimeout: 180_000, ...SUITES[mode] },
});

import base from "../../../vitest.config.mjs";

export default {
  ...base,
  test: {
    ...base.test,
    include: ["test/live/package/*.test.ts"],
    exclude: [],
    globalSetup: "test/live/package/release.mjs",
    // An install from git fetches the build tools and builds.
    testTimeout: 600_000,
  },
};

import base from "../../../vitest.config.mjs";

export default {
  ...base,
  test: {
    ...base.test,
    include: ["test/live/tools/*.test.ts"],
    exclude: [],
    globalSetup: "test/live/tools/install.mjs",
  },
};

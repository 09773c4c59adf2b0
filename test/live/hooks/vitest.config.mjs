import base from "../../../vitest.config.mjs";

export default {
  ...base,
  test: {
    ...base.test,
    include: ["test/live/hooks/*.test.ts"],
    exclude: [],
    globalSetup: "test/live/hooks/install.mjs",
  },
};

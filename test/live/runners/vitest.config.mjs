import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/live/runners/*.test.ts"], testTimeout: 180_000, fileParallelism: false },
});

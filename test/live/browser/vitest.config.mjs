import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/live/browser/*.test.ts"], testTimeout: 180_000 },
});

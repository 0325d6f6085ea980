import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,server}/**/*.test.ts"],
    setupFiles: ["server/testing/seal-environment.ts"],
    testTimeout: 120_000,
  },
});

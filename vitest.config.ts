import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  // As the bundler does with prompts.
  plugins: [
    { name: "text", transform: (text, id) => (id.endsWith(".md") ? `export default ${JSON.stringify(text)}` : null) },
  ],
  test: {
    include: ["{lib,server}/**/*.test.ts"],
    setupFiles: ["server/testing/seal-environment.ts"],
    testTimeout: 120_000,
  },
});

import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "record" ? "test/corpus/record.ts" : "test/**/*.test.ts"],
    // The default leaves a core idle, which on two is half the machine.
    maxWorkers: "100%",
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
}));

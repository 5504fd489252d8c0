import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["harness/**/*.test.ts"],
    reporters: ["./harness/testing/skipped-reporter.ts", "default"],
    globalSetup: ["harness/testing/global-setup.ts"],
    // Tests run real compilers on machines of any speed. This only ends a test that hangs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import SlowFirst from "./harness/testing/slow-first.ts";

export default defineConfig({
  test: {
    include: ["harness/**/*.test.ts"],
    reporters: ["./harness/testing/skipped-reporter.ts", "default"],
    // Many tests wait for a timeout or a server, which leaves room for one more than there are cores.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    globalSetup: ["harness/testing/global-setup.ts"],
    // Tests run real compilers on machines of any speed. This only ends a test that hangs.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import SlowFirst from "./harness/testing/slow-first.ts";

const harness = new URL("harness/", import.meta.url);
const changesItsProcess = /\bvi\.(mock|stub|spy|useFake)|testWithPythonModule/;
const alone = readdirSync(harness, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.ts"))
  .filter((path) => changesItsProcess.test(readFileSync(new URL(path, harness), "utf8")))
  .map((path) => `harness/${path}`);

// Tests run real compilers on machines of any speed. This only ends a test that hangs.
const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    // Loading the source anew for each file would take a tenth of the whole run.
    projects: [
      {
        test: {
          ...timeouts,
          name: "shared",
          include: ["harness/**/*.test.ts"],
          exclude: alone,
          isolate: false,
        },
      },
      { test: { ...timeouts, name: "alone", include: alone } },
    ],
    reporters: ["./harness/testing/skipped-reporter.ts", "default"],
    // Many tests wait for a timeout or a server, which leaves room for two more than there are cores.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: SlowFirst },
    globalSetup: ["harness/testing/global-setup.ts"],
  },
});

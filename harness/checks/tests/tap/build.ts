import { succeeded } from "../../../model/execution.ts";
import { buildCommandSuite } from "../commands/command-suite.ts";
import type { SuiteBuilder } from "../framework.ts";
import { readTap } from "./read-tap.ts";

export const buildTapSuite: SuiteBuilder = (setup) =>
  buildCommandSuite(setup, {
    read: (execution) => readTap(execution.stdout, execution.stderr, succeeded(execution)),
    // Test::More explains each failed test there, in comments.
    withoutDiagnostics: (stderr) =>
      Buffer.from(stderr.toString("latin1").replace(/^ {0,64}#.*\n/gm, ""), "latin1"),
  });

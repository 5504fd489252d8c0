import { buildCommandSuite } from "../commands/command-suite.ts";
import type { SuiteBuilder } from "../framework.ts";
import { readTap } from "./read-tap.ts";

export const buildTapSuite: SuiteBuilder = (setup) =>
  buildCommandSuite(setup, { read: ({ stdout, stderr }) => readTap(stdout, stderr) });

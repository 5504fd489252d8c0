import { byCommands } from "../commands/framework.ts";
import type { Framework } from "../framework.ts";

export const tap: Framework = {
  ...byCommands,
  builder: async () => (await import("./build.ts")).buildTapSuite,
};

import { byCommands } from "../commands/framework.ts";
import type { Framework } from "../framework.ts";

export const junitXml: Framework = {
  ...byCommands,
  builder: async () => (await import("./build.ts")).buildXmlSuite,
};

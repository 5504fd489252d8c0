import type { Framework } from "../framework.ts";
import { skipAtStart } from "./skip-at-start.ts";

export const goTest: Framework = {
  usesCommands: false,
  tools: ["go"],
  debianPackages: [],
  holdsTests: (path, text) =>
    path.endsWith("_test.go") &&
    !/(^|\/)(testdata|vendor)\//.test(path) &&
    /^func (Test(?!Main\()|Example|Fuzz)/m.test(text),
  disabledMark: skipAtStart,
  builder: async () => (await import("./build.ts")).buildGoSuite,
};

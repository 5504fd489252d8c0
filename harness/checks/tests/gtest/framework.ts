import { contentsOf } from "../../../model/files.ts";
import type { Framework } from "../framework.ts";

export const gtest: Framework = {
  usesCommands: false,
  checksMemory: true,
  tools: ["g++", "gcc"],
  debianPackages: ["libgtest-dev"],
  packagesFor: ({ files }) => [
    "libgtest-dev",
    ...(contentsOf(files).some((bytes) => bytes.includes("gmock/")) ? ["libgmock-dev"] : []),
  ],
  findInstalled: ["g++", "-E", "-x", "c++", "-include", "gtest/gtest_prod.h", "/dev/null"],
  holdsTests: (path, text) =>
    /\.(c(c|pp|xx|\+\+)|C|h\w*)$/.test(path) &&
    /^\s*(GTEST_|TYPED_)?TEST(_[FP])?\s*\(|\bRegisterTest\s*\(/m.test(text),
  disabledMark: /TEST\w*\s*\((\s*\w+\s*,)?\s*DISABLED_/,
  builder: async () => (await import("./build.ts")).buildGtestSuite,
};

import type { Framework } from "./framework.ts";
import { goTest } from "./go/framework.ts";
import { gtest } from "./gtest/framework.ts";
import { junit } from "./junit/framework.ts";
import { junitXml } from "./junit-xml/framework.ts";
import { pytest, unittest } from "./python/framework.ts";
import { tap } from "./tap/framework.ts";
import type { FrameworkName } from "./task.ts";

export const frameworks: Record<FrameworkName, Framework> = {
  pytest,
  unittest,
  junit,
  gtest,
  go: goTest,
  "junit-xml": junitXml,
  tap,
};

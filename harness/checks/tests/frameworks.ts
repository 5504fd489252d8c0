import type { Framework } from "./framework.ts";
import { pytest, unittest } from "./python/framework.ts";
import type { FrameworkName } from "./task.ts";

export const frameworks: Record<FrameworkName, Framework> = { pytest, unittest };

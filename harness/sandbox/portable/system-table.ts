import { existsSync } from "node:fs";
import { procTable } from "./proc-table.ts";
import type { ProcessTable } from "./process-table.ts";
import { psTable } from "./ps-table.ts";

export const processTable: ProcessTable = existsSync("/proc/self/stat") ? procTable : psTable;

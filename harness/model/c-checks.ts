// What only C and C++ have. Programs, runs and builds each keep their part under the field `c`.
import { type FileTree, noFiles } from "./files.ts";

export type MemoryCheck = "off" | "sanitizer" | "valgrind";

/** How a program is built. Other languages ignore it. */
export interface CProgram {
  memoryCheck: MemoryCheck;
  /** The instructor's source that holds `main`. */
  driver: FileTree;
  /** The instructor's sources that are compiled apart. Only their objects are linked. */
  secret: FileTree;
  /** For a function of the student's, the functions that it must not call. */
  forbidCalls: Record<string, string[]>;
  /** Whether it needs the probe, which watches the student's calls. */
  probed: boolean;
  /** The file whose lines are counted as they run. */
  covered?: string;
}

/** What is checked in a run. Runs that differ only in this share a build. */
export interface CRun {
  /** Made to happen to each of the student's calls in turn. */
  fault?: "allocation" | "open" | "full-disk";
  /** Files that the student's code opens must be closed by the end. */
  closeFiles: boolean;
}

/** What a build has put in place to watch its runs. */
export interface CBuild {
  memoryCheck: MemoryCheck;
  /** Present when the probe is linked in: the program's path, and the names that it defines. */
  probed?: { binary: string; defined: string[] };
}

export const plainProgram: CProgram = {
  memoryCheck: "off",
  driver: noFiles,
  secret: noFiles,
  forbidCalls: {},
  probed: false,
};

export function watchesCalls(checks: CRun & Pick<CProgram, "forbidCalls">): boolean {
  const { fault, closeFiles, forbidCalls } = checks;
  return fault !== undefined || closeFiles || Object.keys(forbidCalls).length > 0;
}

/** The instructor's sources that are linked into a program. */
export function linkedSources({ driver, secret }: CProgram): FileTree[] {
  return [driver, secret].filter(({ size }) => size > 0);
}

import type { Entry } from "../model/files.ts";
import { formatPlace, type Place } from "../support/errors.ts";
import type { Mapping } from "../yaml/document-yaml.ts";

/** A suite that was read, in the keys of `assignment.yaml`. */
export interface Suite {
  name: string;
  /** Keys for the top of the file. */
  keys: Mapping;
  /** For each language, the options that the source builds it with. */
  flags?: Mapping;
  /** For each language, the folder of files that the source adds to a submission. */
  include?: Record<string, string>;
  /** The names of the languages that it allows. Default: all. */
  languages?: string[];
  /** A flat suite has one group, whose name is not written. */
  flat: boolean;
  groups: SuiteGroup[];
  /** What lies beside the YAML file. */
  files: Map<string, Entry>;
  samples: SampleSolution[];
  /** Its path, if its own files may hold a solution. An empty submission then shows that. */
  mayHoldSolution?: string;
}

interface SuiteGroup {
  name: string;
  keys?: Mapping;
  cases: SuiteCase[];
}

export interface SuiteCase {
  name: string;
  keys: Mapping;
  /** Keys that can be inherited, which are written as high up as they hold. */
  settings: Mapping;
}

/** A sample solution among the suite's files. */
export interface SampleSolution {
  path: string;
  /** Where it came from. */
  source: string;
  /** Absent where the suite does not say. */
  isRight?: boolean;
}

/** What could not be carried over, each said once. */
export class Notices {
  private readonly lines = new Set<string>();

  add(where: Place | string, text: string): void {
    this.lines.add(`${typeof where === "string" ? where : formatPlace(where)}: ${text}`);
  }

  all(): string[] {
    return [...this.lines];
  }
}

/** Limits for sources that set none, and whose commands may well compile. */
export const roomForTools: Mapping = { memory: "2GB", processes: 512, disk: "1GB" };

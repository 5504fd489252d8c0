import { dirname } from "node:path";
import type { Scoring } from "../../model/assignment.ts";
import type { Pair } from "../find-pairs.ts";
import type { SourceFolder } from "../source-folder.ts";
import type { Problem } from "./problem.ts";
import type { DataSettings } from "./settings.ts";

/** One of our groups. Its cases may come from folders below its own. */
export interface KattisGroup {
  folder: string;
  pairs: Pair[];
  points?: number;
  scoring?: Scoring;
  /** The folders of the groups that must pass first. */
  requires?: string[];
  /** The validator's score that earns all of a case's points. With 0, its scores do not count. */
  maxScore?: number;
}

/** What the scoring rules are read from. */
export interface Scored {
  source: SourceFolder;
  problem: Problem;
  settings: DataSettings;
  pairs: readonly Pair[];
  hasValidator: boolean;
}

export function pairsBelow(folder: string, pairs: readonly Pair[]): Pair[] {
  return pairs.filter(({ stem }) => stem.startsWith(`${folder}/`));
}

export function pairsIn(folder: string, pairs: readonly Pair[]): Pair[] {
  return pairs.filter(({ stem }) => dirname(stem) === folder);
}

/** The folders in `folder` that have cases, at any depth. */
export function foldersIn(folder: string, pairs: readonly Pair[]): string[] {
  const depth = folder.split("/").length + 1;
  const below = pairsBelow(folder, pairs).filter(({ stem }) => dirname(stem) !== folder);
  return [...new Set(below.map(({ stem }) => stem.split("/", depth).join("/")))];
}

import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isWithin } from "../host/paths.ts";
import { readInputFile } from "../host/read-input-file.ts";
import { type Entry, fileEntry, isExecutable } from "../model/files.ts";
import { MB } from "../model/limits.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import type { Notices } from "./suite.ts";

const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** A suite's folder. Paths are relative to it, and a link is followed only within it. */
export class SourceFolder {
  /** What was copied, by its path in the assignment. */
  readonly copies = new Map<string, Entry>();
  private readonly real: string;

  constructor(
    private readonly root: string,
    readonly notices: Notices,
  ) {
    this.real = realpathSync(root);
  }

  get name(): string {
    return basename(this.real).trim() || "imported";
  }

  at(path: string): string {
    return join(this.root, path);
  }

  has(path: string): boolean {
    return existsSync(this.at(path));
  }

  /** The files in and below a folder, without hidden ones. "2" comes before "10". */
  filesIn(folder: string, outer: readonly string[] = []): string[] {
    if (!this.has(folder)) return [];
    const real = realpathSync(this.at(folder));
    const stats = statSync(real);
    if (!isWithin(real, this.real)) {
      return this.leaveOut(folder, "it is a link out of the suite's folder");
    }
    if (stats.isFile()) return [folder];
    if (!stats.isDirectory()) return this.leaveOut(folder, "it is no regular file");
    if (outer.includes(real)) return this.leaveOut(folder, "it is a link to a folder above it");
    return this.namesIn(folder).flatMap((name) => {
      const path = join(folder, name);
      if (this.has(path)) return this.filesIn(path, [...outer, real]);
      return this.leaveOut(path, "it is a broken link, or its name is not UTF-8");
    });
  }

  /** Copies a file that `filesIn` gave, byte for byte, to the same path below `into`. */
  copy(path: string, into: string, from = ""): { file: string; bytes: Buffer } {
    const bytes = readInputFile(this.at(path), { maxSize: 256 * MB });
    const file = join(into, path.slice(from.length));
    this.copies.set(file, fileEntry(bytes, isExecutable(statSync(this.at(path)).mode)));
    return { file, bytes };
  }

  leaveOut(path: string, reason: string): [] {
    this.notices.add(this.at(path), `this is left out: ${reason}.`);
    return [];
  }

  private namesIn(folder: string): string[] {
    try {
      const names = readdirSync(this.at(folder));
      const isData = (name: string): boolean => /^(?!\._).+\.(in|out|ans)$/i.test(name);
      return names
        .filter((name) => isData(name) || !/^(\.|__MACOSX$)/.test(name))
        .sort(naturalOrder);
    } catch (error) {
      throw new UsageError(`cannot read ${this.at(folder)}: ${messageOf(error)}`);
    }
  }
}

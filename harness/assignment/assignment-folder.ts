import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, posix, resolve } from "node:path";
import { isWithin } from "../host/paths.ts";
import { readInputFile, statInputFile } from "../host/read-input-file.ts";
import type { WrittenPath } from "../model/assignment.ts";
import {
  type Entry,
  type FileTree,
  fileEntry,
  isExecutable,
  isScript,
  staysInside,
} from "../model/files.ts";
import { MB } from "../model/limits.ts";
import { cleanText } from "../support/clean-text.ts";
import { getOrMake } from "../support/collections.ts";
import type { Place } from "../support/errors.ts";
import type { Located } from "../yaml/located.ts";
import type { WrittenProvidedFile } from "./schema/assignment.ts";
import type { WrittenText } from "./schema/texts.ts";

const maxDataFileSize = 256 * MB;

/** Reads the texts and files that an assignment names, each once. */
export class AssignmentFolder {
  private readonly contents = new Map<string, { raw: Buffer; clean: Buffer }>();

  private readonly needed = new Map<string, WrittenPath>();

  constructor(private readonly yamlFile: string) {}

  pathOf(written: string): string {
    if (written.startsWith("~/")) return join(homedir(), written.slice(2));
    return resolve(dirname(this.yamlFile), written);
  }

  /** `pathOf`, for a path that grading needs, wherever it happens. */
  neededPath({ value: path, place }: Located<string>, isOfMachine = false): string {
    getOrMake(this.needed, `${isOfMachine} ${path}`, () => ({ path, place, isOfMachine }));
    return this.pathOf(path);
  }

  writtenPaths(): WrittenPath[] {
    return [...this.needed.values()];
  }

  existingPath(written: Located<string>): string {
    const path = this.neededPath(written);
    statInputFile(path, written.place);
    return path;
  }

  filesRead(): string[] {
    return [...this.contents.keys()];
  }

  bytesOf(text: Located<WrittenText>): Buffer {
    const { value } = text;
    if (typeof value === "string") return Buffer.from(typedText(text.as(value)));
    const file = text.get("file") ?? text.as(value.file);
    return this.read(this.neededPath(file), file.place, value.raw);
  }

  /** For an argument or an environment variable. */
  wordOf(text: Located<WrittenText>): string {
    const word = this.bytesOf(text).toString();
    if (!word.includes("\0")) return word;
    throw text.error("this file holds a NUL byte", "Pass it in stdin or as a file.");
  }

  /** Source files of the instructor's, each under its own name alone. */
  sourceFiles(paths: Located<string>[]): FileTree {
    return new Map(
      paths.map((path) => [
        basename(path.value),
        fileEntry(this.read(this.neededPath(path), path.place)),
      ]),
    );
  }

  /** A folder's files, or one file under its own name. */
  programFiles(written: Located<string>): FileTree {
    const path = this.neededPath(written);
    if (isWithin(resolve(this.yamlFile), path)) {
      const hint = "Keep these files in a folder of their own.";
      throw written.error("this folder holds the assignment itself", hint);
    }
    const name = statInputFile(path, written.place).isDirectory() ? "" : basename(path);
    return new Map(this.entriesAt(path, name, written.place));
  }

  providedFiles(items: Located<WrittenProvidedFile>[]): FileTree {
    return new Map(
      items.flatMap((item) => {
        const { file, as, raw } =
          typeof item.value === "string" ? { file: item.value } : item.value;
        const path = this.neededPath(item.get("file") ?? item.as(file));
        const asWritten = posix.normalize(file).replace(/\/$/, "");
        const isSpilled = as === "." && statInputFile(path, item.place).isDirectory();
        const keepsItsPath = staysInside(asWritten) && !file.startsWith("~/");
        const name = as ?? (keepsItsPath ? asWritten : basename(path));
        if (isWithin(resolve(this.yamlFile), path)) {
          const hint = "Keep the provided files in a folder of their own.";
          throw item.error("this would hand the assignment itself to every program", hint);
        }
        return this.entriesAt(path, isSpilled ? "" : innerPath(item.as(name)), item.place, raw);
      }),
    );
  }

  private entriesAt(path: string, name: string, place: Place, raw?: boolean): [string, Entry][] {
    const stats = statInputFile(path, place);
    if (stats.isDirectory()) {
      return readdirSync(path)
        .filter((child) => child !== ".git" && child !== ".DS_Store")
        .sort()
        .flatMap((child) => this.entriesAt(join(path, child), posix.join(name, child), place, raw));
    }
    const bytes = this.read(path, place, raw);
    const executable = isExecutable(stats.mode) || isScript(bytes);
    return [[name, fileEntry(bytes, executable)]];
  }

  private read(path: string, place: Place, keepRaw = false): Buffer {
    const content = getOrMake(this.contents, path, () => {
      const raw = readInputFile(path, { maxSize: maxDataFileSize, place });
      return { raw, clean: cleanText(raw) };
    });
    return keepRaw ? content.raw : content.clean;
  }
}

/** A path within the program's folder. */
export function innerPath(written: Located<string>): string {
  const path = written.value.replace(/^(\.\/)+|\/$/g, "");
  if (staysInside(path)) return path;
  const hint = 'Write a relative path without "..".';
  throw written.error(`"${written.value}" is not inside the program's folder`, hint);
}

/** Text that a program reads or must write. What YAML may have changed is refused. */
export function typedText(text: Located<string>): string {
  if (text.origin.trap === "comment") {
    throw text.error(
      `YAML reads the "#" here as a comment, which leaves the text ${JSON.stringify(text.value)}`,
      "Put the text in quotes: with the # inside them if it belongs to it, or else outside.",
    );
  }
  if (text.origin.trap === "folded") {
    throw text.error(
      "YAML joins these lines into one, with spaces between them",
      "To keep the lines, write `|` after the key.",
    );
  }
  return text.value;
}

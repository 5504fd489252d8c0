import { isUtf8 } from "node:buffer";
import { type Entry, type FileTree, fileEntry } from "../../model/files.ts";
import { digestOf } from "../../support/digest.ts";
import type { Written } from "../../yaml/document-yaml.ts";

/** The files that lie beside a YAML file which is being written. Equal content is kept once. */
export class DataFiles {
  readonly files = new Map<string, Entry>();
  private readonly paths = new Map<string, string>();

  constructor(private readonly longestInline: number) {}

  /** The text itself, or the file that holds it when it is long or no text. */
  text(bytes: Buffer): Written {
    const isText = isUtf8(bytes) && !bytes.includes(0);
    if (isText && bytes.length <= this.longestInline) return bytes.toString();
    const file = this.pathFor(bytes, (number) => `data/${number}.${isText ? "txt" : "bin"}`);
    this.files.set(file, fileEntry(bytes));
    return { file, raw: true };
  }

  /** The paths of source files, which keep their own names. */
  sources(tree: FileTree): string[] | undefined {
    if (tree.size === 0) return undefined;
    const folder = this.folder(tree, "sources");
    return [...tree.keys()].map((name) => `${folder}/${name}`);
  }

  /** The path of a folder inside `parent` that holds these files. */
  folder(tree: FileTree, parent: string): string {
    const folder = this.pathFor(tree, (number) => `${parent}/${number}`);
    for (const [name, entry] of tree) this.files.set(`${folder}/${name}`, entry);
    return folder;
  }

  private pathFor(content: Buffer | FileTree, name: (number: number) => string): string {
    const digest = digestOf(content);
    const path = this.paths.get(digest) ?? name(this.paths.size + 1);
    this.paths.set(digest, path);
    return path;
  }
}

// Which files a source may include. It is compiled among those alone, so they are all that its
// object depends on, and all that the compiler can quote.
import { posix } from "node:path";
import { isSideFile } from "../../../languages/sources.ts";
import {
  bytesAt,
  type Entry,
  type FileTree,
  fileEntry,
  staysInside,
} from "../../../model/files.ts";
import { byCodeUnits, getOrMake } from "../../../support/collections.ts";
import { librariesFolder } from "../task.ts";

export interface Included {
  /** With the source itself. */
  files: FileTree;
  /** What makes the compiler find them. */
  flags: string[];
}

// Not only at the start of a line, nor only outside comments: one file too many does no harm.
const directive =
  /#[ \t]*(?:include(?:_next)?|import)\b[ \t]*(?:"([^"\n]{1,300})"|<([^>\n]{1,300})>|([A-Z_]))/g;
const directives = new WeakMap<Buffer, RegExpExecArray[]>();

export function isLibrary(path: string): boolean {
  return path.startsWith(`${librariesFolder}/`);
}

export function includeFinder(
  all: FileTree,
  own: ReadonlySet<string>,
): (source: string) => Included {
  const rank = (path: string): number =>
    (own.has(path) ? 2000 : 0) + (isSideFile(path) ? 1000 : 0) + path.split("/").length;
  const byName = new Map<string, string[]>();
  for (const path of [...all.keys()].sort((a, b) => rank(a) - rank(b) || byCodeUnits(a, b)))
    getOrMake(byName, posix.basename(path), () => []).push(path);

  return (source) => {
    const files = new Map<string, Entry>();
    const flags = new Map<string, string[]>();
    const take = (path: string): void => {
      const entry = all.get(path);
      if (entry) files.set(path, entry);
    };
    const follow = (from: string, name: string, isQuoted: boolean): void => {
      const alike = (byName.get(posix.basename(name)) ?? []).filter(
        (path) => !isLibrary(from) || isLibrary(path),
      );
      const beside = posix.join(posix.dirname(from), name);
      const [exact] = alike.filter((path) => `/${path}`.endsWith(`/${name.replace(/^\.\//, "")}`));
      // A file of the student's never stands in for one of the instructor's.
      const standsIn = !own.has(from) && own.has(beside) && exact && !own.has(exact);
      if (isQuoted && alike.includes(beside) && !standsIn) take(beside);
      else if (exact) {
        take(exact);
        // The system's own headers come before all but a library's.
        const flag = isLibrary(exact) ? "-isystem" : isQuoted ? "-iquote" : "-idirafter";
        const folder = `./${exact.slice(0, -name.replace(/^\.\//, "").length)}`;
        flags.set(`${flag} ${folder}`, [flag, folder]);
      } else if (isQuoted && alike[0] && !name.startsWith("sys/") && staysInside(beside)) {
        // The student keeps it in another folder than the tests expect.
        const path = posix.relative(`/${posix.dirname(beside)}`, `/${alike[0]}`);
        if (!files.has(beside)) files.set(beside, fileEntry(`#include "${path}"\n`));
      }
    };
    take(source);
    for (const path of files.keys()) {
      const bytes = bytesAt(files, path) ?? Buffer.of();
      const found = getOrMake(directives, bytes, () => [
        ...bytes.toString("latin1").matchAll(directive),
      ]);
      for (const [, quoted, angled, macro] of found) {
        const name = Buffer.from(quoted ?? angled ?? "", "latin1").toString();
        if (!macro) follow(path, name, quoted !== undefined);
        else if (!isLibrary(path))
          for (const each of all.keys())
            if (/\.h\w*$/.test(each)) follow(path, posix.basename(each), true);
      }
    }
    return { files, flags: [...flags.values()].flat() };
  };
}

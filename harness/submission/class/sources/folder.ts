import { readdirSync, realpathSync } from "node:fs";
import { escapeInvalidBytes } from "../../../support/text.ts";
import { isJunk } from "../../junk.ts";
import { readFile, readInto, realPathsOf, typeOf } from "../../read-folder.ts";
import { byName, type Item, type Source } from "./source.ts";

export function openFolder(path: string, skip: readonly string[]): Source {
  const skipped = new Set(skip.flatMap(realPathsOf));
  const items = itemsIn(Buffer.from(realpathSync.native(path)), "", skipped);
  return { kind: "folder", items, strays: [], close() {} };
}

function itemsIn(folder: Buffer, prefix: string, skipped: ReadonlySet<string>): Item[] {
  const entries = readdirSync(folder, { withFileTypes: true, encoding: "buffer" });
  const items = entries.flatMap((entry): Item[] => {
    const location = Buffer.concat([folder, Buffer.from("/"), entry.name]);
    // Two names that are not UTF-8 must not become one.
    const name = escapeInvalidBytes(entry.name);
    if (skipped.has(location.toString()) || isJunk(name)) return [];
    const path = prefix + name;
    const type = typeOf(entry);
    const item: Item = {
      name,
      path,
      type,
      list: () => (type === "folder" ? itemsIn(location, `${path}/`, skipped) : []),
      addTo(intake, at) {
        if (type === "folder") return readInto({ intake, skipped }, location, at);
        const admitted = intake.admit(at, type);
        if (admitted !== undefined) readFile(intake, location, admitted);
      },
    };
    return [item];
  });
  return items.sort(byName);
}

import { parentsOf } from "../../../model/files.ts";
import { entryPathOf } from "../../entry-path.ts";
import type { ArchiveEntry, EntryType, Intake } from "../../intake.ts";
import { isJunk } from "../../junk.ts";
import { byName, type Item, type Source, type Stray } from "./source.ts";

type Content<Entry> = (entry: Entry, intake: Intake) => Buffer;

/** An archive's flat list of entries as folders and files. */
export function archiveSource<Entry extends ArchiveEntry>(
  entries: readonly Entry[],
  content: Content<Entry>,
  close: () => void,
): Source {
  const strays: Stray[] = [];
  const top: Item[] = [];
  const folders = new Map<string, Item[]>();
  const place = (item: Item): void => {
    const parent = item.path.slice(0, -item.name.length - 1);
    (folders.get(parent) ?? top).push(item);
  };
  for (const entry of entries) {
    const checked = entryPathOf(entry.name);
    if ("problem" in checked) {
      if (entry.type !== "folder") strays.push({ path: entry.name, reason: checked.problem });
      continue;
    }
    const { path } = checked;
    // A folder that holds nothing but junk is still a student's.
    for (const folder of parentsOf(entry.type === "folder" ? `${path}/` : path)) {
      if (folders.has(folder)) continue;
      if (isJunk(folder)) break;
      const children: Item[] = [];
      folders.set(folder, children);
      place(folderItem(folder, children));
    }
    if (entry.type !== "folder" && !isJunk(path)) place(new ArchivedFile(path, entry, content));
  }
  return { kind: "archive", items: top.sort(byName), strays, close };
}

function folderItem(path: string, children: Item[]): Item {
  return {
    name: lastPartOf(path),
    path,
    type: "folder",
    list: () => children.sort(byName),
    addTo(intake, at) {
      for (const child of children) {
        child.addTo(intake, at + child.name + (child.type === "folder" ? "/" : ""));
      }
    },
  };
}

// A class, so that half a million of them share their methods.
class ArchivedFile<Entry extends ArchiveEntry> implements Item {
  readonly name: string;
  readonly type: EntryType;

  constructor(
    readonly path: string,
    private readonly entry: Entry,
    private readonly content: Content<Entry>,
  ) {
    this.name = lastPartOf(path);
    this.type = entry.type;
  }

  list(): Item[] {
    return [];
  }

  addTo(intake: Intake, at: string): void {
    const path = intake.admit(at, this.type);
    if (path === undefined) return;
    intake.checkRoom(this.entry.size);
    intake.add(path, this.content(this.entry, intake), this.entry.executable);
  }
}

function lastPartOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

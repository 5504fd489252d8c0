import { buffer } from "node:stream/consumers";
import { Header, Pax } from "tar";
import { ZipFile } from "yazl";

/** Entries are [name, content, mode]. yazl refuses bad names, so they are put in afterwards. */
export function zipOf(entries) {
  const zip = new ZipFile();
  for (const [name, content = "", mode = 0o100644] of entries) {
    zip.addBuffer(Buffer.from(content), "unnamed", { mode });
    zip.entries.at(-1).utf8FileName = Buffer.from(name);
  }
  zip.end();
  return buffer(zip.outputStream);
}

export function tarOf(entries) {
  const types = { 8: "File", 10: "SymbolicLink", 1: "FIFO", 0: "Link" };
  const blocks = entries.flatMap(([path, text = "", mode = 0o100644]) => {
    const content = Buffer.from(text);
    const type = types[mode >> 12];
    const linkpath = type.endsWith("Link") ? "main.c" : undefined;
    const header = new Header({
      path: "x",
      mode: mode & 0o777,
      size: content.length,
      type,
      linkpath,
    });
    header.encode();
    return [new Pax({ path }).encode(), header.block, content, Buffer.alloc(-content.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileEntry, staysInside } from "../../model/files.ts";
import { tarOf, zipOf } from "../../testing/archives.ts";
import { entryPathOf } from "../entry-path.ts";
import { readUpload } from "../read-submission.ts";
import { unpackArchive } from "./unpack-archive.ts";

const refusalOf = (bytes, name = "hw", limits = undefined) =>
  unpackArchive(name, bytes, limits).then(
    () => "accepted",
    (error) => `${error.name}: ${error.message}`,
  );

describe.each([
  ["hw.zip", zipOf],
  ["hw.tar", tarOf],
  ["hw.tgz", (entries) => gzipSync(tarOf(entries))],
])("%s", (name, pack) => {
  test("is unwrapped, without junk, with its bytes and modes", async () => {
    const large = Buffer.alloc(700_000, "\xff\r\n\0x", "latin1");
    const bytes = await pack([
      ["./hw/main.c", large],
      ["__MACOSX/hw/._main.c", "x"],
      [".DS_Store", "x"],
      ["hw\\bin\\Zoë.sh", "", 0o100755],
    ]);
    const { files, notices } = await readUpload(new Map([["upload", fileEntry(bytes)]]), [
      "main.c",
    ]);
    expect([[...files.keys()], notices]).toEqual([["bin/Zoë.sh", "main.c"], []]);
    expect(files.get("bin/Zoë.sh")).toEqual(fileEntry("", true));
    expect(files.get("main.c").bytes.equals(large)).toBe(true);
  });

  test("says what it leaves out", async () => {
    const outside = ["../a", "/b", "c\\..\\..\\c", "C:\\d"];
    const bytes = await pack([
      ...outside.map((path) => [path]),
      ["link", "", 0o120777],
      ["pipe\x1b", "", 0o010644],
      ["n".repeat(256)],
      ...["first", "last"].map((content) => ["main.c", content]),
      ["dir"],
      ["dir/file"],
    ]);
    const { files, notices } = await unpackArchive(name, bytes);
    expect(Object.fromEntries(files)).toEqual({
      "dir/file": fileEntry(""),
      "main.c": fileEntry("last"),
    });
    expect(notices.map((notice) => notice.replace(/^.* was left out: /, "")).sort()).toEqual([
      "a folder has the same name.",
      "it is a link, and links are not followed.",
      "it is not a regular file.",
      "its path is too long.",
      ...outside.map(() => "its path leads outside the submission."),
      "main.c is there more than once. The last copy was used.",
    ]);
    expect(notices.join()).not.toContain("\x1b");
  });

  test("is refused when it is cut short anywhere", async () => {
    const bytes = await pack([
      ["a", "a".repeat(600)],
      ["b", "b"],
    ]);
    for (let length = 0; length < bytes.length; length += name === "hw.tar" ? 128 : 1) {
      expect(await refusalOf(bytes.subarray(0, length), name)).toContain(
        `UsageError: ${name}: the archive is damaged`,
      );
    }
  });

  test("is refused past a limit, and not at it", async () => {
    const limits = { bytes: 20_000, files: 2 };
    const outcome = async (...sizes) =>
      refusalOf(await pack(sizes.map((size, n) => [`f${n}`, Buffer.alloc(size)])), name, limits);
    expect(await outcome(10_000, 10_000)).toBe("accepted");
    expect(await outcome(10_000, 10_001)).toContain("more than the limit of 19.53KB");
    expect(await outcome(1, 1, 1)).toContain("more than the limit of 2 files");
    const junk = await pack(Array.from({ length: 21 }, (_, n) => [`.git/${n}`]));
    expect(await refusalOf(junk, name, { ...limits, bytes: 1e6 })).toContain("20 entries");
  });
});

test("no damaged byte of a zip or a gzipped tar changes a file's content unnoticed", async () => {
  const content = "int main(void) { return 0; }\n";
  for (const bytes of [await zipOf([["a.c", content]]), gzipSync(tarOf([["a.c", content]]))]) {
    for (let at = 0; at < bytes.length; at++) {
      const damaged = Buffer.from(bytes);
      damaged[at] ^= 0x11;
      const outcome = await unpackArchive("hw.zip", damaged).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.name).toBe("UsageError");
      else for (const file of outcome.files.values()) expect(`${file.bytes}`).toBe(content);
    }
  }
});

test.each([
  ["understates its size", 24, 10, "a does not match its size and checksum"],
  ["is encrypted", 8, 1, "the archive is encrypted"],
  ["uses LZMA", 10, 14, "an unsupported method (14)"],
])("a zip that %s is refused", async (_, offset, value, cause) => {
  const bytes = await zipOf([["a", Buffer.alloc(60_000)]]);
  bytes.writeUInt16LE(value, bytes.indexOf("PK\x01\x02") + offset);
  expect(await refusalOf(bytes)).toContain(cause);
});

test("a zip's names are UTF-8 where they can be, and otherwise in its own code page", async () => {
  for (const name of [Buffer.from("é.c"), Buffer.from("\x82.c", "latin1")]) {
    const bytes = await zipOf([[name]]);
    bytes.writeUInt16LE(0, bytes.indexOf("PK\x01\x02") + 8);
    expect([...(await unpackArchive("hw", bytes)).files.keys()]).toEqual(["é.c"]);
  }
});

test("a tar's hard links are left out, and its junk cannot inflate for ever", async () => {
  const { notices } = await unpackArchive("hw", tarOf([["hard", "", 0o644]]));
  expect(notices).toEqual(["hard was left out: it is a link, and links are not followed."]);
  const bomb = gzipSync(tarOf([[".git/pack", Buffer.alloc(1e6)]]));
  expect(await refusalOf(bomb, "hw", { bytes: 1e5, files: 9 })).toContain("ignored files included");
  expect(await refusalOf(gzipSync(bomb))).toContain("it is no tar");
});

test("rar and 7z are refused by name", async () => {
  expect(await refusalOf(Buffer.from("Rar!\x1a\x07\0"), "hw.zip")).toContain(
    "rar archives are not",
  );
  expect(await refusalOf(Buffer.from("377abcaf271c", "hex"))).toContain("7z archives are not");
});

test("every path that is let in stays inside", () => {
  const names = fc.string({ unit: fc.constantFrom("a", ".", "..", "/", "\\", "\0", "C:") });
  const isSafe = (name) => {
    const { path } = entryPathOf(name);
    return path === undefined || (staysInside(path) && !path.includes("\\"));
  };
  fc.assert(fc.property(names, isSafe), { seed: 1, numRuns: 2000 });
});

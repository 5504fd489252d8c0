import { execFileSync } from "node:child_process";
import { symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fileEntry } from "../model/files.ts";
import { zipOf } from "../testing/archives.ts";
import { folderWith } from "../testing/folders.ts";
import { openClass } from "./class/open-class.ts";
import { readSubmission, readUpload } from "./read-submission.ts";

async function pathsIn(paths, expected) {
  const folder = folderWith(Object.fromEntries(paths.map((path) => [path, ""])));
  return [...(await readSubmission(folder, { expected })).files.keys()];
}

test.each([
  [["a/b/main.c"], ["main.c"], ["main.c"]],
  [["a/b/main.c"], [], ["main.c"]],
  [["a/b/Main.c"], ["main.c"], ["Main.c"]],
  [["hw/src/Main.java"], ["src/Main.java"], ["src/Main.java"]],
  [["hw/src/main.java"], ["src/Main.java"], ["src/main.java"]],
  [["hw/src/a.c"], ["./src/"], ["src/a.c"]],
  [["hw/src/a.c"], ["src/*.c"], ["src/a.c"]],
  [["hw/a.c"], ["**/*.c"], ["a.c"]],
  [["maze/maze.c"], ["maze", "maze.c"], ["maze.c"]],
  [["hw/q/main.go"], ["main.go", "q/main.go"], ["q/main.go"]],
  [["README", "hw/main.c"], ["main.c"], ["README", "hw/main.c"]],
])("%j, where %j is expected, is read as %j", async (paths, expected, result) => {
  expect(await pathsIn(paths, expected)).toEqual(result);
});

test("junk is ignored, and does not keep a wrapper on", async () => {
  const junk = `.DS_Store __MACOSX/hw/._main.c .git/HEAD hw/main.c~ hw/.main.c.swp hw/#main.c#
    hw/__pycache__/a.pyc hw/.venv/bin/python hw/.casegrade/driver.c hw/main.c.bak`.split(/\s+/);
  const paths = await pathsIn([...junk, "hw/main.c", "hw/.gitignore"], ["main.c"]);
  expect(paths).toEqual([".gitignore", "main.c"]);
});

test("bytes and the executable bit are kept; links, pipes and skipped paths are not", async () => {
  const text = "\uFEFFa\r\n";
  const folder = folderWith({ "run.sh": "#!/bin/sh\n", "a.txt": text, "own/ref.ts": "" });
  const elsewhere = folderWith({ secret: "" });
  symlinkSync(join(elsewhere, "secret"), join(folder, "file"));
  symlinkSync(elsewhere, join(folder, "folder"));
  symlinkSync(folder, join(elsewhere, "alias"));
  execFileSync("mkfifo", [join(folder, "pipe")]);
  const skip = [join(elsewhere, "alias/own")];
  const { files, notices } = await readSubmission(folder, { expected: [], skip });
  expect(Object.fromEntries(files)).toEqual({
    "a.txt": fileEntry(text),
    "run.sh": fileEntry("#!/bin/sh\n", true),
  });
  expect(notices.sort()).toEqual([
    "file was left out: it is a link, and links are not followed.",
    "folder was left out: it is a link, and links are not followed.",
    "pipe was left out: it is not a regular file.",
  ]);
  await expect(readSubmission(join(folder, "pipe"), { expected: [] })).rejects.toThrow(
    "no file or folder",
  );
});

test.runIf(process.platform === "linux")("a name that is not UTF-8 is still read", async () => {
  const folder = folderWith();
  writeFileSync(Buffer.from(`${folder}/caf\xe9.c`, "latin1"), "x");
  const { files } = await readSubmission(folder, { expected: [] });
  expect([...files]).toEqual([["caf\uFFFD.c", fileEntry("x")]]);
});

test("an archive is known by its content, unless it is itself what is expected", async () => {
  const emptyZip = Buffer.concat([Buffer.from("PK\x05\x06"), Buffer.alloc(18)]);
  const read = async (name, content, expected) => {
    const path = join(folderWith({ [name]: content }), name);
    return [...(await readSubmission(path, { expected })).files.keys()];
  };
  expect(await read("main.c", "int x;", ["main.c"])).toEqual(["main.c"]);
  expect(await read("upload", emptyZip, ["*"])).toEqual([]);
  expect(await read("main.c", emptyZip, ["*.c"])).toEqual([]);
  expect(await read("app.jar", emptyZip, ["Main.java"])).toEqual([]);
  expect(await read("App.jar", emptyZip, ["app.jar"])).toEqual(["App.jar"]);
  expect(await read("app.jar", emptyZip, ["*.{jar,war}"])).toEqual(["app.jar"]);
  expect(await read("data.zip", emptyZip, ["data.zip"])).toEqual(["data.zip"]);
  expect(await read("hw.zip", emptyZip, ["main.c", "data.zip"])).toEqual([]);
  expect(await read("essay.docx", emptyZip, ["main.c"])).toEqual(["essay.docx"]);
});

test("what is absent or too large is refused by name", async () => {
  const folder = folderWith({ huge: "" });
  truncateSync(join(folder, "huge"), 600 * 2 ** 20);
  for (const [path, cause] of [
    [join(folder, "gone"), "there is no such file or folder"],
    [join(folder, "huge"), "it holds more than the limit of 512MB"],
    [folder, "it holds more than the limit of 512MB"],
  ]) {
    const error = await readSubmission(path, { expected: [] }).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "UsageError", message: `${path}: ${cause}` });
  }
});

const zip = await zipOf([["hw/main.c", "int x;"]]);

test.each([
  [{ "hw.zip": zip }, ["main.c"]],
  [{ "hw/upload": zip }, ["main.c"]],
  [{ "hw.zip": zip, "notes.txt": "" }, ["main.c", "notes.txt"]],
  [{ "hw/main.c": "", ".DS_Store": "", "hw/.casegrade/glue.o": "" }, ["main.c"]],
  [{ "main.c": "", "words.txt.gz": gzipSync("a") }, ["main.c", "words.txt.gz"]],
])("work %# is the same in a folder, in an upload and in a class", async (files, paths) => {
  const [entries, expected] = [Object.entries(files), ["main.c"]];
  const upload = new Map(entries.map(([path, content]) => [path, fileEntry(content)]));
  const ofJo = Object.fromEntries(entries.map(([path, content]) => [`jo/${path}`, content]));
  const folder = folderWith({ ...ofJo, "al/main.c": "" });
  const download = await openClass(folder, { expected });
  const inClass = await download.entries.find(({ student }) => student.id === "jo").read();
  expect([...inClass.files.keys()]).toEqual(paths);
  expect(await readSubmission(join(folder, "jo"), { expected })).toEqual(inClass);
  expect(await readUpload(upload, expected)).toEqual(inClass);
});

test("a program is executable, though the upload has lost its mode", async () => {
  const upload = Object.entries({ "run.sh": "cat", prog: "\x7fELF", "a.txt": "" });
  const { files } = await readUpload(
    new Map(upload.map(([path, text]) => [path, fileEntry(text)])),
    [],
  );
  expect([...files.keys()].filter((path) => files.get(path).executable)).toEqual([
    "prog",
    "run.sh",
  ]);
});

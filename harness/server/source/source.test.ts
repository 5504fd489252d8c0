import fc from "fast-check";
import { html } from "hono/html";
import { expect, test } from "vitest";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { treeOf } from "../../model/files.ts";
import { readUpload } from "../../submission/read-submission.ts";
import { harmless } from "../../support/harmless.ts";
import { zipOf } from "../../testing/archives.ts";
import { echoSuite } from "../../testing/course.ts";
import { folderWith } from "../../testing/folders.ts";
import { readSource } from "./read-source.ts";
import { highlightedLines, sourceMarkup } from "./source-markup.ts";

async function sourceOf(files) {
  const assignment = await loadAssignment(folderWith({ "assignment.yaml": echoSuite }));
  const unpack = (upload) => readUpload(upload, assignment.submit);
  return readSource({ assignment, unpack }, treeOf(files));
}

const entities = { lt: "<", gt: ">", amp: "&", quot: '"', "#x27": "'", "#39": "'" };
const textOf = (markup) =>
  markup
    .replace(/<span class="[\w -]*">|<\/span>|<\/?mark>/g, "")
    .replace(/[<>]/g, "UNESCAPED")
    .replace(/&([#\w]+);/g, (_, name) => entities[name]);

test("an archive is opened, the assignment's files come first, and each file is readable or says why not", async () => {
  const cells = [
    { cell_type: "markdown", source: ["Why\n", "so"] },
    { cell_type: "code", source: "x = 1", outputs: [{ text: "x".repeat(300_000) }] },
  ];
  const { files } = await sourceOf({
    "work.zip": await zipOf([
      ["work/a.bin", Buffer.alloc(20)],
      ["work/a.ipynb", JSON.stringify({ cells })],
      ["work/big.txt", "x".repeat(300_000)],
      ["work/long.txt", "x\n".repeat(6000)],
      ["work/main.sh", Buffer.from("\ufeffecho é\r\ncat\r\n", "utf16le")],
      ["work/notes.txt", Buffer.from("caf\xe9", "latin1")],
    ]),
  });
  expect(files.map(({ path, lines, note }) => [path, lines.slice(0, 6).join("|"), note])).toEqual([
    ["main.sh", "echo é|cat", undefined],
    ["notes.txt", "café", undefined],
    ["a.ipynb", "# %% Cell 1 (text)|# Why|# so||# %% Cell 2|x = 1", "Saved outputs are not shown."],
    ["a.bin", "", "Not shown: it is not text."],
    ["big.txt", "", expect.stringContaining("larger than 256")],
    ["long.txt", "x|x|x|x|x|x", "Only the first 5,000 of its 6,000 lines are shown."],
  ]);
});

test("many files, one long line and a damaged archive stay within limits, and no note is lost", async () => {
  const many = Array.from({ length: 120 }, (_, at) => [`f${at}.txt`, "x\n".repeat(200)]);
  const source = await sourceOf({ "main.sh": "y".repeat(9000), ...Object.fromEntries(many) });
  const notes = [1, 2].map((line) => ({ path: "main.sh", line, markup: html`note ${line}` }));
  const page = String(await sourceMarkup(source, notes));
  expect(page.match(/class="line"/g)).toHaveLength(10_000);
  expect(page).toContain("Not shown: 21 more files");
  expect(page).toContain('4,000 more characters</i></code></div><div class="note">note 1');
  expect(page).toContain("On line 2 of main.sh, which is not shown:</p>note 2");
  const damaged = await sourceOf({ "work.zip": "PK\x03\x04 cut short" });
  expect(damaged.notices).toEqual([expect.stringContaining("could not be unpacked")]);
});

test("highlighting changes no text, and shows what is invisible", async () => {
  const pieces = ["/*", "*/", '"', "'''", "<b>", "&lt;", "if ", "`${", "}", "#", "\u202e", "\x1b"];
  const line = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));
  const path = fc.constantFrom("a.c", "a.py", "a.js", "a.html", "a.txt");
  const files = fc.sample(fc.record({ path, lines: fc.array(line) }), { seed: 1, numRuns: 60 });
  const shown = await highlightedLines(files);
  expect(shown.map((lines) => lines.map(textOf))).toEqual(
    files.map(({ lines }) => lines.map(harmless)),
  );
  expect(shown.flat().join()).toContain('<span class="hljs-comment">');
});

test("a file that is slow to highlight is shown plain, and the next one in colour", async () => {
  const slow = { path: "a.c", lines: ["return 0;", ...Array(500).fill("a".repeat(5000))] };
  const [plain, coloured] = await highlightedLines([slow, { path: "b.c", lines: ["return 0;"] }]);
  expect(plain[0]).toBe("return 0;");
  expect(coloured[0]).toContain("hljs-keyword");
});

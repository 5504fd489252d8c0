import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { launchBrowser } from "../testing/browser.ts";
import { zipWith } from "../testing/classes.ts";
import { casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

const [ada, ben, cai, dee] = ["ada", "ben", "cai", "dee"].map((name) =>
  readFileSync(packageFile(`harness/similar/fixtures/python/${name}/main.py`), "utf8"),
);
const suite = `name: stats
submit: [main.py]
program: main.py
cases: [{ name: even, stdin: "4\\n1 2 2 9\\n", expect: { stdout: "2.0 2 2\\n" } }]
`;

async function similar(files, ...args) {
  const cwd =
    typeof files === "string" ? files : folderWith({ "hw/assignment.yaml": suite, ...files });
  const result = await casegrade(["similar", "hw", ...args, "--out", "out"], { cwd });
  const read = (name) => readFileSync(join(cwd, "out", name), "utf8");
  const rows = result.exitCode === 0 ? read("pairs.csv").trim().split("\n") : [];
  const close = rows.filter((row) => Number(row.split(",").at(-1)) > 0.7);
  return { ...result, cwd, read, rows, close: close.map((row) => row.replace(/,[^,]*$/, "")) };
}

test("a Canvas download: nested work is found, a damaged archive is told, and the rest is ranked", async () => {
  const download = await zipWith({
    "doejane_101_9001_main.py": ada,
    "roemax_102_9002_work.zip": await zipWith({ "project/src/main.py": ada, "project/x.txt": "" }),
    "poeann_103_9003_main-1.py": ben,
    "loekim_104_9004_work.zip": "PK\x03\x04 cut short",
  });
  const { exitCode, rows, close, stdout, stderr } = await similar({ "a.zip": download }, "a.zip");
  expect([exitCode, rows[0], close]).toEqual([0, "a,b,similarity", ["101,102"]]);
  expect(stdout).toMatch(/9\d%|100%/);
  expect(stderr).toContain("loekim (104): It could not be read");
});

test("partners are not paired with each other, but each is paired with a copy", async () => {
  const member = (id) => `  - :name: S${id}\n    :sid: "${id}"\n`;
  const metadata = `submission_1:\n  :submitters:\n${member(1)}${member(2)}submission_2:\n  :submitters:\n${member(3)}`;
  const gradescope = {
    "class/submission_metadata.yml": metadata,
    "class/submission_1/main.py": ada,
    "class/submission_2/main.py": ada,
  };
  const moodle = Object.fromEntries(
    ["Red-Ann_1", "Red-Bo_2", "Blue-Cy_3"].map((who) => [
      `class/${who}_assignsubmission_file/main.py`,
      ada,
    ]),
  );
  for (const files of [gradescope, moodle])
    expect((await similar(files, "class")).close).toEqual(["1,3", "2,3"]);
});

test("earlier years are paired only with this one, and their ids stay apart", async () => {
  const files = { "class/a/main.py": ada, "class/b/main.py": ben, "2025/a/main.py": ada };
  const old = {
    "2025/x/main.py": dee,
    "2025/y/main.py": dee,
    "old/2025/a/main.py": ben,
    "old/2025/z/main.py": dee,
  };
  const { close, read, cwd } = await similar(
    { ...files, ...old },
    "class",
    "--also",
    "2025",
    "--also",
    "old/2025",
  );
  expect(close).toEqual(["a,2025/a", "b,2025 (2)/a"]);
  expect(read("similar.html")).toContain("same id in an earlier year");
  expect((await similar(cwd, "class", "--also", "./class/")).stderr).toContain("named twice");
});

test("the starter and provided files are no evidence, and only `similar` needs the starter", async () => {
  const files = {
    "hw/assignment.yaml": `${suite}provide: lib.py\nstarter: start\n`,
    "hw/lib.py": dee,
    "class/a/main.py": ada + dee + ben,
    "class/b/main.py": ada + dee + cai,
  };
  const { rows } = await similar({ ...files, "hw/start/main.py": ada }, "class");
  expect(Number(rows[1]?.split(",")[2] ?? 0)).toBeLessThan(0.1);

  const { exitCode, stderr, cwd } = await similar(files, "class");
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/assignment\.yaml:6:\d+: .*start/)]);
  const exported = await casegrade(["export", "student", "hw", "--out", "handout"], { cwd });
  expect(exported.exitCode).toBe(0);
});

test("a file that breaks the parser is left out, and nothing else", async () => {
  const files = {
    "hw/assignment.yaml": suite.replace("submit: [main.py]", ""),
    "class/a/main.py": ben,
    "class/b/main.py": ada,
    "class/b/Bad.java": `${"a<".repeat(100)}\n`.repeat(1000),
    "class/c/main.py": ada,
  };
  const { close, stderr } = await similar(files, "class");
  expect(close).toEqual(["b,c"]);
  expect(stderr).toContain("b: Bad.java was left out: the parser could not get through it.");
});

test("someone else's pairs.csv is not replaced", async () => {
  const { exitCode, read } = await similar(
    { "class/a/main.py": ada, "out/pairs.csv": "x,y\n" },
    "class",
  );
  expect([exitCode, read("pairs.csv")]).toEqual([2, "x,y\n"]);
});

testWith("python3", "chromium")("a graded class's page, in a browser", async () => {
  const wrong = ada.replace("values[i] > values", "values[i] >= values");
  const attack = `</script><img src=x onerror="alert(1)">`;
  const cwd = folderWith({
    "hw/assignment.yaml": suite,
    "class/=1+1/main.py": wrong,
    "class/<img src=x>/main.py": `# ${attack} 😀\u202e\n${wrong.replaceAll("values", "xs")}`,
    "class/ben/main.py": ben,
    "class/eli/main.py": ada.slice(0, ada.indexOf("def mode")) + cai,
  });
  const grade = () => casegrade(["grade", "hw", "class", "--out", "out"], { cwd });
  await grade();
  const { read, rows } = await similar(cwd, "class");
  expect(rows[1]).toMatch(/^<img src=x>,'=1\+1,/);
  await grade();
  expect(read("pairs.csv")).toContain(rows[1]);
  expect(statSync(join(cwd, "out/similar.html")).mode & 0o077).toBe(0);

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  const events = [];
  page.on(
    "request",
    (request) => request.url().includes("similar.html") || events.push(request.url()),
  );
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", ({ message }) => events.push(message));
  await page.goto(pathToFileURL(join(cwd, "out/similar.html")).href);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await page.fill("#search", "=1+1");
  expect(await page.locator("#pairs tbody tr:visible").count()).toBeLessThan(rows.length - 1);
  await page.locator("#pairs a").first().press("Enter");
  await page.waitForSelector("#viewer[open]");
  expect(await page.textContent("#answers")).toContain("both gave 2.0 2 4 in place of 2.0 2 2");
  expect(await page.locator(".line").first().textContent()).toBe(`# ${attack} 😀\\u{202E}`);
  await page.locator("mark", { hasText: "sorted(xs)" }).click();
  expect(await page.locator(".current").allTextContents()).toContain("ordered = sorted(values)");
  const position = await page.textContent("#position");
  await page.keyboard.press("n");
  expect(await page.textContent("#position")).not.toBe(position);
  await page.keyboard.press("Escape");
  await page.waitForSelector("#pairs a:focus");
  expect([await page.locator("img").count(), events]).toEqual([0, []]);

  // The report is now of other work than what is compared.
  writeFileSync(join(cwd, "class/=1+1/main.py"), ada);
  const again = await similar(cwd, "class");
  expect(again.stderr).toContain("no results for the present work of 1 student");
  expect(again.read("similar.html")).not.toContain("in place of");
});

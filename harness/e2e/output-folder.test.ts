import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { casegrade } from "../testing/cli.ts";
import { courseYaml, echoSuite, makeCourse, pageClient, serveCourse } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";

const sheet = "id,hw\nal,\nbo,\n";

function makeClass(files = { "class/al/main.sh": "cat", "class/bo/main.sh": "cat" }) {
  const cwd = folderWith({ "hw/assignment.yaml": echoSuite, "sheet.csv": sheet, ...files });
  return {
    at: (path) => join(cwd, path),
    grade: (...flags) => casegrade(["grade", "hw", "class", "--out", "out", ...flags], { cwd }),
  };
}

test("a second run into a folder is refused, and a killed run holds nothing", async () => {
  const { at, grade } = makeClass();
  await grade();
  const hold = `const lock = new (require("libsql"))(process.argv[1]);
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"); console.log(); setInterval(() => lock, 1000);`;
  const other = spawn(process.execPath, ["-e", hold, at("out/.casegrade/lock")], {
    cwd: packageFile("."),
  });
  onTestFinished(() => void other.kill("SIGKILL"));
  await once(other.stdout, "data");
  expect(await grade()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("another casegrade grade"),
  });
  other.kill("SIGKILL");
  await once(other, "close");
  expect((await grade()).exitCode).toBe(0);
});

test("a rerun removes its own stale files, with a notice, and no others", async () => {
  const { at, grade } = makeClass();
  await grade("--gradebook", "sheet.csv");
  writeFileSync(at("out/students/notes.json"), "{}");
  writeFileSync(at("out/feedback/letter.html"), "");
  copyFileSync(at("out/students/bo.json"), at("out/students/saved.json"));
  rmSync(at("class/bo"), { recursive: true });
  const { stderr } = await grade();
  expect(stderr).toMatch(/gradebook.csv .* was removed[\s\S]*reports were removed:\s+bo\n/);
  expect(existsSync(at("out/gradebook.csv"))).toBe(false);
  expect(readdirSync(at("out/students"))).toEqual([
    "al.html",
    "al.json",
    "notes.json",
    "saved.json",
  ]);
  expect(readdirSync(at("out/feedback"))).toEqual(["al.html", "letter.html"]);
});

test("a sheet that was given as input is never lost", async () => {
  const { at, grade } = makeClass({
    "class/al/main.sh": "cat",
    "out/gradebook.csv": sheet,
    "out/grades.csv": sheet,
  });
  expect((await grade("--gradebook", "out/grades.csv")).exitCode).toBe(2);
  expect(readFileSync(at("out/grades.csv"), "utf8")).toBe(sheet);
  await grade("--gradebook", "out/gradebook.csv");
  expect((await grade()).stderr).toContain("gradebook.csv does not have this run's scores");
  expect(readFileSync(at("out/gradebook.csv"), "utf8")).toBe("id,hw\nal,100\nbo,\n");
});

const worksheet = (cell) =>
  `Identifier,Full name,Email address,Group,Grade,Maximum Grade\nParticipant 7,Student 1,s1@x.edu,Red,${cell},80.00\nParticipant 8,Bo Li,bo@x.edu,Red,${cell},80.00\n`;

test("a Moodle group's score is scaled for each member", async () => {
  const { at, grade } = makeClass({
    "class/Red_8_assignsubmission_file/main.sh": "cat",
    "sheet.csv": worksheet(""),
  });
  await grade("--gradebook", "sheet.csv", "--fit-scores", "scale");
  expect(readFileSync(at("out/gradebook.csv"), "utf8")).toBe(worksheet(80));
});

test("the server fits its gradebook too, and shows mistakes to staff", async () => {
  const server = await serveCourse(
    makeCourse({
      "course.yaml": courseYaml(
        "scores: released, gradebook: w.csv, fitScores: cap, overrides: o.yaml",
      ),
      "w.csv": worksheet(""),
      "o.yaml": "overrides: [{ student: s1, set: 1000, reason: Mistake }]",
    }),
  );
  const staff = pageClient(server.url, server.tokens.t1);
  expect(await (await staff("/staff/assignments/hw1/gradebook.csv")).text()).toContain(
    "Red,80,80.00",
  );
  expect(await (await staff("/staff/assignments/hw1")).text()).toContain("at most 100 points");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { kinds, taskWriter } from "../../checks/kinds.ts";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { packageFile } from "../../host/package-files.ts";
import { shippedNames } from "../../init/shipped.ts";
import { folderWith } from "../../testing/folders.ts";
import { documentYaml } from "../../yaml/document-yaml.ts";
import { parseTree } from "../../yaml/parse-tree.ts";
import { assignmentSchema } from "../schema/assignment.ts";
import { writeAssignment } from "./write-assignment.ts";

function comparable(value) {
  if (Buffer.isBuffer(value)) return value.toString("latin1");
  if (Array.isArray(value)) return value.map(comparable);
  if (typeof value !== "object") return value;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  const kept = entries.filter(([key]) => key !== "place");
  return Object.fromEntries(kept.map(([key, item]) => [key, comparable(item)]));
}

async function roundTrip(path) {
  const {
    name,
    checkerFiles: paths,
    submit,
    provided,
    readable,
    flat,
    groups: allGroups,
  } = await loadAssignment(path);
  // Planted bugs and the reference's interactors are never written out, and a suite only once its
  // tests have been named.
  const isWritten = ({ task }) =>
    task.kind !== "catches" &&
    (task.kind !== "tests" || task.names) &&
    (!task.interactor || task.interactor.outside);
  const groups = allGroups.filter(({ cases }) => cases.every(isWritten));
  const written = { name, submit, provided, readable, flat, groups };
  const checkerFiles = new Map([...paths.keys()].map((file) => [file, file]));
  const files = [...writeAssignment({ ...written, checkerFiles }, await taskWriter())].map(
    ([file, { bytes }]) => [file, bytes],
  );
  const { "assignment.yaml": yaml, ...others } = Object.fromEntries(files);
  const withReference = {
    "assignment.yaml": `${yaml}reference: r.ts`,
    "r.ts": 'import "casegrade";',
    ...others,
  };
  // Two folders down, so that a checker's path may climb as a shipped one does.
  const all = [...Object.entries(withReference), ...[...paths.keys()].map((file) => [file, ""])];
  const root = folderWith(Object.fromEntries(all.map(([file, text]) => [`a/b/${file}`, text])));
  const {
    file,
    reference,
    checkerFiles: _,
    seed,
    solutions,
    dataFiles,
    writtenPaths,
    ...loaded
  } = await loadAssignment(`${root}/a/b`);
  expect(comparable(loaded)).toEqual(comparable(written));
  return `${yaml}`;
}

test.each(shippedNames())("%s loads as it was written", async (name) => {
  await roundTrip(packageFile(`cases/${name}`));
});

const everyKey = `
name: every key
reference: r.ts
submit: [a.c, "*.h"]
provide: [{ file: crlf.txt, as: in/it.txt, raw: true }]
readable: [/usr/share]
limits: { time: 1500ms, memory: 100.001KB }
env: { A: "1", a/b: "" }
tip: "Look: #1"
groups:
  - name: "010"
    points: 2.5
    scoring: all
    restsOn: b
    requires: b
    build: make && true
    run: [./a, two words]
    buildLimits: { time: 9s, wall: 10s, processes: 7, disk: 1GB, output: 1MB, stack: 64MB }
    compare: { mode: tokens, tolerance: { absolute: 1e-9 }, ignoreCase: true }
    cases:
      - { args: ["", ~, "- x"], stdin: { file: crlf.txt, raw: true }, expect: { exit: 0 } }
      - { env: { B: x }, repeat: 3, feedback: none, points: 0, expect: { exit: 2, stderr: "" } }
      - limits: { wall: 1s }
        files: { a/b.bin: { file: b.bin }, go.sh: "#!/bin/sh\\ntrue\\n" }
        compare: { checker: c }
        generate: g
        count: 3
        expect:
          stdout: { anyOf: ["a\\nb\\n", { contains: " #\\n##\\n" }, { regex: "^\\\\d\\n" }] }
          files: { out: { submitted: mine.txt } }
  - name: b
    bonus: true
    program: { name: x, entry: a.c, sources: b.c, flags: [-O2], driver: d.c }
    run: ./x -v
    memoryCheck: valgrind
    closeFiles: true
    forbidCalls: { f: [free] }
    cases:
      - { fault: open, expect: { stdout: a } }
      - { expect: { stdout: a } }
      - { program: { entry: a.c, secret: d.c }, run: ./x -v, expect: { stdout: a } }
      - { coverage: b.c }
      - rules: { file: a.c, mustNotUse: puts, helperNames: { pattern: ^_ } }
      - rules: { file: a.py, mustNotImport: heapq, forbidConstructs: loop, requireConstructs: recursion }
      - lint: { run: flake8 ., each: 0.1, files: "*.py", forbidSilencing: true }
  - name: calls
    program: a.py
    cases:
      - call: [{ new: A, as: a }, { method: m, on: a, args: [1.0, "1", { 1: ~, b: [.nan] }] }]
        expect: { anyOf: [{ returns: -0.0 }, { raises: true }, { raises: KeyError }] }
      - tests: { framework: pytest, files: [a_test.py], names: [test_a], flags: [-q] }
  - name: talks
    run: ./a
    prompts: ignore
    cases:
      - dialogue: [{ expect: { contains: a } }, { send: "" }, { send: "007", expect: "", then: waits }]
      - { dialogue: [{ send: a }, { send: { eof: true } }], expect: { exit: 1 }, prompts: check }
      - { dialogue: [{ send: a, then: any }], allOutput: b }
      - steps: [{ args: [a] }, { stdin: b, expect: { stdout: c } }]
`;

test("every key of a case survives", async () => {
  const files = {
    "r.ts": 'import "casegrade";',
    "crlf.txt": "\uFEFFa\r\n",
    "b.bin": Buffer.from([0, 255]),
    "d.c": "",
    "a_test.py": "def test_a(): pass\n",
  };
  const yaml = await roundTrip(folderWith({ "assignment.yaml": everyKey, ...files }));
  const schema = assignmentSchema(await Promise.all(kinds.map((kind) => kind.schema())));
  const caseSchema = schema.shape.cases.unwrap().element;
  // An interactor that is a program gets a new path, so it does not come back the same.
  expect(
    Object.keys(caseSchema.shape).filter(
      (key) => !yaml.includes(` ${key}:`) && !yaml.includes(`\n${key}:`),
    ),
  ).toEqual(["catches", "interactor"]);
});

test("what most cases share is written once", async () => {
  const caseWith = (time) =>
    `  - { run: cat, limits: { time: ${time} }, expect: { stdout: "" } }\n`;
  const yaml = `name: a\ncases:\n${["1s", "1s", "5s"].map(caseWith).join("")}`;
  expect(await roundTrip(folderWith({ "assignment.yaml": yaml }))).toBe(`name: a
run: [cat]
limits: {time: 1s}
cases:
  - {name: case 1, expect: {stdout: ""}}
  - {name: case 2, expect: {stdout: ""}}
  - {name: case 3, limits: {time: 5s}, expect: {stdout: ""}}
`);
});

test("any text is read back as it was", () => {
  const unit = fc.constantFrom(..."ab \n\n\t\r#:-|\"'\\{,é\u0085\uFEFF\0😀", "a\n", "---");
  const text = fc.string({ unit });
  fc.assert(
    fc.property(text, text, (a, b) => {
      const document = { cases: [{ stdin: a, list: [b, [a], { [b]: a }] }], last: b };
      expect(parseTree(documentYaml(document), "a.yaml").data).toEqual(document);
    }),
    { seed: 1, numRuns: 400 },
  );
});

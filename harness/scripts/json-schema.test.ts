import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { packageFile } from "../host/package-files.ts";
import { shippedNames } from "../init/shipped.ts";
import { jsonSchemas } from "./json-schema.ts";

const exported = (noun) => createRequire(import.meta.url)(`casegrade/${noun}.schema.json`);
const ajv = new Ajv({ allowUnionTypes: true });
const validators = {
  assignment: ajv.compile(exported("assignment")),
  course: ajv.compile(exported("course")),
};

function errorsIn(noun, yaml) {
  validators[noun](parse(yaml, { merge: true, maxAliasCount: -1, logLevel: "error" }));
  return validators[noun].errors ?? [];
}

test.each(Object.entries(await jsonSchemas()))(
  "%s is what `npm run schema` writes",
  (path, schema) => {
    expect(JSON.parse(readFileSync(packageFile(path), "utf8"))).toEqual(schema);
  },
);

test.each(["assignment", "course"])("every key of the %s has a description", (noun) => {
  const keysIn = (node) =>
    typeof node === "object" && node !== null
      ? [...Object.entries(node.properties ?? {}), ...Object.values(node).flatMap(keysIn)]
      : [];
  const keys = keysIn(exported(noun));
  expect(keys.length).toBeGreaterThan(20);
  expect(keys.filter(([, { description }]) => !description).map(([name]) => name)).toEqual([]);
});

const shipped = shippedNames();

test.each(shipped)("the shipped %s is accepted", (name) => {
  const yaml = readFileSync(packageFile(`cases/${name}/assignment.yaml`), "utf8");
  expect(errorsIn("assignment", yaml)).toEqual([]);
});

test.each([
  "cases: [{ name: 1, args: [010, no, true, 1.10, ~], stdin: 5, expect: { stdout: 3, exit: 2 } }]",
  "{ memoryCheck: true, env: { N: 4 }, compare: { tolerance: 1e-6 }, limits: { time: 1.5s } }",
  "cases: [{ call: { function: f, args: [{ a: [1] }] }, expect: { raises: true } }]",
  "cases: [{ expect: { stdout: { anyOf: [a, { anyOf: [{ regex: b }] }] } } }]",
])("an assignment may hold %s", (yaml) => {
  expect(errorsIn("assignment", yaml)).toEqual([]);
});

test.each([
  ["refrence: a.ts", ""],
  ["limits: { time: 2 }", "/limits/time"],
  ["limits: { memory: 256M }", "/limits/memory"],
  ["compare: line", "/compare"],
  ["feedback: hidden", "/feedback"],
  ["cases: []", "/cases"],
  ["groups: [{ name: a }]", "/groups/0"],
  ["cases: [{ args: a b }]", "/cases/0/args"],
  ["cases: [{ stdout: a }]", "/cases/0"],
  ["cases: [{ points: -1 }]", "/cases/0/points"],
  ["cases: [{ bonus: yes }]", "/cases/0/bonus"],
  ["cases: [{ expect: { exit: 256 } }]", "/cases/0/expect/exit"],
  ["cases: [{ expect: { stdout: { contain: a } } }]", "/cases/0/expect/stdout"],
])("an assignment may not hold %s", (yaml, place) => {
  expect(errorsIn("assignment", yaml).map(({ instancePath }) => instancePath)).toContain(place);
});

test("a course is checked too", () => {
  const course = (keys) => `roster: r.csv\nassignments:\n  hw1: { path: hw1, ${keys} }`;
  const right = "due: 2027-10-27 23:59, pretestLimit: 24, late: { percentPerDay: 10% }";
  expect(errorsIn("course", course(right))).toEqual([]);
  for (const wrong of ["pretest: yes", "deadline: today", "pretestLimit: 0"]) {
    expect(errorsIn("course", course(wrong))).not.toEqual([]);
  }
  expect(errorsIn("course", "assignments: {}")).not.toEqual([]);
});

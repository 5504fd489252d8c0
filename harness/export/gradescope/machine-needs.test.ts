import { expect, test } from "vitest";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { folderWith } from "../../testing/folders.ts";
import { machineNeeds } from "./machine-needs.ts";

test.each([
  ["program: a.js", [], []],
  ["program: { entry: [a.py, a.rb] }", ["python3", "ruby"], []],
  ["program: a.c\nmemoryCheck: valgrind", ["gcc", "libc6-dev", "valgrind"], []],
  ["submit: ['*.cpp']\nbuild: make\nrun: ./a", ["g++", "make"], []],
  ["build: make\nrun: ./a", ["g++", "gcc", "libc6-dev", "make"], []],
  ["run: python a.py | awk 1", ["python-is-python3", "python3"], []],
  ["run: runghc a.hs", [], ["runghc"]],
])("what %j needs", async (keys, debianPackages, otherTools) => {
  const yaml = `${keys}\ncases: [{ expect: { exit: 0 } }]`;
  const assignment = await loadAssignment(folderWith({ "assignment.yaml": yaml }));
  expect(machineNeeds(assignment)).toEqual({ debianPackages, otherTools });
});

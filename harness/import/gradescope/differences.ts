// What an autograder may rely on, and does not get here.
import type { FileTree } from "../../model/files.ts";
import { listOf } from "../../support/text.ts";
import type { Listing } from "../list-tests.ts";
import type { Notices } from "../suite.ts";
import { type Autograder, textAt } from "./autograder.ts";

const inCode: [RegExp, string][] = [
  [/submission_metadata/, "there is no submission_metadata.json. Late days go in course.yaml."],
  [/\.\.\/submission/, "write /autograder/submission: it is not beside the tests' folder here."],
  [
    /\.__(weight|visibility)__\s*=[^=]/,
    "a weight or visibility that changes in a test is ignored.",
  ],
  [/\.__score__\s*=[^=]/, "this score counts only from 0 up to the test's weight."],
];

export function noteDifferences(
  { files, at }: Autograder,
  given: FileTree,
  { absent, options = [] }: Listing,
  submit: string[],
  notices: Notices,
): void {
  for (const path of [...given.keys()].filter((each) => each.endsWith(".py"))) {
    const lines = textAt(given, path).split("\n");
    for (const [pattern, notice] of inCode) {
      const line = lines.findIndex((text) => pattern.test(text.replace(/#.*/, ""))) + 1;
      if (line > 0) notices.add({ file: at(path), line }, notice);
    }
  }
  for (const option of options)
    notices.add(at(""), `the runner's ${option} is not carried over, so scores may differ.`);
  const packages = textAt(files, "requirements.txt")
    .split("\n")
    .flatMap((line) => /^\s*(\w[\w.-]*)/.exec(line)?.[1] ?? [])
    .filter((name) => !/^(gradescope.utils|subprocess32)$/i.test(name));
  if (packages.length > 0)
    notices.add(at("requirements.txt"), `install ${listOf(packages)} on the machine that grades.`);
  const installs = textAt(files, "setup.sh").replace(/#.*|.*requirements\.txt.*/g, "");
  const usual =
    /\b(apt(-get)?|update|install|sudo|python3?(-pip|-dev)?|pip3?|gradescope.utils|subprocess32)\b|-\w+/g;
  if (/\w/.test(installs.replace(usual, "")))
    notices.add(at("setup.sh"), "this is not run. Install the same on the machine that grades.");
  if (absent.length > 0) {
    const theirs = submit.some((name) => name.includes("*")) ? ", unless students write them" : "";
    const notice = `the tests import modules that are not here: ${listOf(absent)}`;
    notices.add(at(""), `${notice}. Install them on the machine that grades${theirs}.`);
  }
}

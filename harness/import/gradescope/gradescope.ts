import { frameworks } from "../../checks/tests/frameworks.ts";
import {
  bytesAt,
  type FileTree,
  filterTree,
  overlay,
  treeOf,
  underFolder,
} from "../../model/files.ts";
import { UsageError } from "../../support/errors.ts";
import type { Written } from "../../yaml/document-yaml.ts";
import { readImportAsset } from "../assets.ts";
import type { ListedTest, Listing, ListRequest, ListTests } from "../list-tests.ts";
import type { Notices, Suite } from "../suite.ts";
import { type Autograder, readAutograder, textAt } from "./autograder.ts";
import { earlierTests, groupsFor } from "./cases.ts";
import { noteDifferences } from "./differences.ts";
import { readSteps } from "./run-autograder.ts";
import { labelsOf, type ScoredTest, scoredTests } from "./scored-tests.ts";
import { sortFiles } from "./sort-files.ts";
import { type Split, splitHidden } from "./split-hidden.ts";

const scriptLoader = "test_gradescope_script.py";
const setupScript = "before_tests.sh";
const preparesTests = /sys\.path|chdir|environ\[|os\.system|subprocess|shutil|random\.seed/;

/** A Gradescope autograder whose tests use unittest and gradescope_utils. */
export async function readGradescope(
  path: string,
  notices: Notices,
  listTests: ListTests,
): Promise<Suite> {
  const autograder = await readAutograder(path, notices);
  const steps = readSteps(autograder, notices);
  const { given, own, submit, solutions } = sortFiles(autograder, steps, notices);
  const setup = steps.setup && `bash ${setupScript}`;
  const files = overlay(given, treeOf(steps.setup ? { [setupScript]: steps.setup } : {}));
  const request: ListRequest = steps.runner
    ? { mode: "script", args: steps.runner, own, setup }
    : { mode: "unittest", args: ["discover", "tests"], own };
  const listing = await listTests(files, request);
  if ("problem" in listing) {
    throw new UsageError(`the tests cannot be loaded without a submission: ${listing.problem}`, {
      place: { ...listing.place, file: autograder.at(listing.place?.file ?? "") },
      hint: "Install what they import. Remove code that needs a submission, or move it into a test.",
    });
  }
  const loader = loaderFor(listing, files, steps.runner);
  const nameOf = ({ name, nameInScript }: ListedTest): string =>
    loader.size > 0 ? scriptLoader + nameInScript : `${name}`;
  const tests = scoredTests(listing, nameOf, autograder, notices);
  if (tests.length === 0)
    throw new UsageError("there are no tests that count", { place: { file: autograder.at("") } });
  noteDifferences(autograder, given, listing, submit, notices);
  const whole = overlay(files, loader);
  const split = await checkedSplit(whole, tests, async (visible) => {
    const again = await listTests(visible, request);
    return "problem" in again ? [] : again.tests.map(nameOf);
  });
  noteHiddenTests(tests, split, autograder, notices);
  const { folders, filesFor } = layOut(split);
  const samples = [...solutions].map(([folder, tree]) => ({
    path: `solutions/${folder.replaceAll("/", "-") || "from-suite"}`,
    source: autograder.at(folder || [...tree.keys()][0] || ""),
    isRight: true,
    tree,
  }));
  return {
    name: autograder.name,
    keys: { submit: submit.every((name) => name === "**") ? undefined : submit },
    flat: false,
    groups: groupsFor(tests, { filesFor, setup }),
    files: new Map([...folders, ...samples.flatMap((s) => [...underFolder(s.path, s.tree)])]),
    samples,
    mayHoldSolution: autograder.at(""),
  };
}

/** Where the script makes tests or prepares for them, loading their files is not enough. */
function loaderFor({ tests }: Listing, files: FileTree, runner: string[] = []): FileTree {
  const isInFile = ({ name }: ListedTest): boolean => {
    const [file = ""] = name?.split("::") ?? [];
    return file !== runner[0] && frameworks.unittest.holdsTests(file, textAt(files, file));
  };
  const isPlain = tests.every(isInFile) && !preparesTests.test(textAt(files, runner[0] ?? ""));
  if (isPlain || runner.length === 0) return treeOf({});
  const text = `${readImportAsset(scriptLoader)}`;
  return treeOf({ [scriptLoader]: text.replace("= []", () => `= ${JSON.stringify(runner)}`) });
}

/** The files are split only if the visible tests are all still there afterwards. */
async function checkedSplit(
  files: FileTree,
  tests: ScoredTest[],
  namesIn: (files: FileTree) => Promise<string[]>,
): Promise<Split> {
  const hidden = tests.filter(({ isVisible }) => !isVisible);
  const unsplit = { visible: files, hidden: files, exposed: [] };
  if (hidden.length === 0 || hidden.length === tests.length) return unsplit;
  const split = splitHidden(files, tests);
  const left = new Set(await namesIn(split.visible));
  const isWhole = tests.every(({ name, isVisible }) => !isVisible || left.has(name));
  return isWhole ? split : { ...unsplit, exposed: hidden };
}

function noteHiddenTests(
  tests: ScoredTest[],
  { exposed, visible, hidden }: Split,
  { at }: Autograder,
  notices: Notices,
): void {
  if (exposed.length > 0) {
    const notice = "a student's code can read these hidden tests in a visible case";
    notices.add(at(""), `${notice}. Move them to a file of their own: ${labelsOf(exposed)}.`);
  }
  if (visible !== hidden) {
    const notice = "visible/ has the tests without the hidden methods. A student's code can read";
    notices.add(at(""), `${notice} it, and suite/. Move data that must stay secret to hidden/.`);
  }
  const missed = tests
    .filter(({ isVisible }) => isVisible)
    .flatMap((test) => earlierTests([test], tests).filter(({ isVisible }) => !isVisible));
  if (missed.length > 0) {
    const notice = "visible tests do not get what these hidden tests build or change";
    notices.add(at(""), `${notice}: ${labelsOf(missed)}.`);
  }
}

/** suite/ holds what all cases get, and visible/ and hidden/ the rest. */
function layOut({ visible, hidden }: Split): {
  folders: FileTree;
  filesFor(isVisible: boolean): Written;
} {
  const shared = filterTree(visible, (path) => bytesAt(visible, path) === bytesAt(hidden, path));
  const only = (tree: FileTree): FileTree => filterTree(tree, (path) => !shared.has(path));
  const trees = { suite: shared, visible: only(visible), hidden: only(hidden) };
  return {
    folders: new Map(Object.entries(trees).flatMap(([name, tree]) => [...underFolder(name, tree)])),
    filesFor: (isVisible) =>
      (["suite", isVisible ? "visible" : "hidden"] as const)
        .filter((name) => trees[name].size > 0)
        .map((file) => ({ file, as: ".", raw: true })),
  };
}

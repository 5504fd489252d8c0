// What the script of `export student --runner` starts: `casegrade test`, for the cases beside it.
import { relative } from "node:path";
import { packageFile } from "../host/package-files.ts";
import { runnerNames } from "../model/files.ts";
import { CliCommand } from "./command.ts";
import { runProgram } from "./run-program.ts";
import { typedPath } from "./terminal.ts";
import { test } from "./test.ts";
import { addTestArguments } from "./test-arguments.ts";
import type { TestOptions } from "./test-once.ts";

const inExport = (name: string): string => relative(".", packageFile(`../${name}`));
const calledAs = `node ${typedPath(inExport(runnerNames.script))}`;

const testHere = (submission: string, options: TestOptions): Promise<number> =>
  test(inExport("assignment.yaml"), submission, { ...options, calledAs });

runProgram(
  addTestArguments(new CliCommand(calledAs))
    .description("Tests your work against the cases in assignment.yaml.")
    .examples(`${calledAs} my-work`, `${calledAs} my-work --only empty`)
    .showHelpAfterError(`hint: See \`${calledAs} --help\`.`)
    .exitOverride()
    .lazyAction(async () => testHere),
);

// The commands and their flags. Each command's code is loaded only when it runs.
import { readFileSync } from "node:fs";
import { Argument, type Command, Option } from "commander";
import { packageFile } from "../host/package-files.ts";
import { CliCommand, wholeNumber } from "./command.ts";
import { addClientCommands, addServerCommands } from "./course-commands.ts";
import { addTestArguments } from "./test-arguments.ts";

const assignmentHelp = "a YAML file, or a folder that holds assignment.yaml";
const classHelp = "a folder or archive: one entry for each student, or an LMS's download";

export const program = new CliCommand("casegrade")
  .description("Grades programs against cases in YAML and a reference in TypeScript.")
  .version(JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version)
  .examples("casegrade test hw1 my-work", "casegrade help test")
  .exitOverride();

addTestArguments(program.command("test").argument("<assignment>", assignmentHelp))
  .description("grade one submission")
  .examples(
    "casegrade test hw1 my-work",
    "casegrade test hw1 jane.zip --view student --format html --out jane.html",
  )
  .lazyAction(async () => (await import("./test.ts")).test);

program
  .command("init")
  .description("start an assignment, with a reference and sample solutions")
  .argument("[dir]", "where to write it; nothing is overwritten", ".")
  .option("--language <name>", "c, cpp, go, python, javascript, typescript, ruby, java or rust")
  .addOption(new Option("--from <name>", "copy a shipped assignment").conflicts("language"))
  .examples("casegrade init hw1 --language c")
  .lazyAction(async () => (await import("./init.ts")).init);

program
  .command("reference")
  .description("run the reference as a program, on standard input")
  .argument("<assignment>", assignmentHelp)
  .argument("[args...]", "the program's arguments, after --")
  .examples("echo 1 2 | casegrade reference hw1 -- --base 10")
  .lazyAction(async () => (await import("./reference.ts")).reference);

program
  .command("verify")
  .description("check the suite itself, against its reference and its sample solutions")
  .argument("<assignment>", assignmentHelp)
  .option("--mutate", "also change the reference in small ways, to find cases that are missing")
  .jobsAndSandboxOptions()
  .examples("casegrade verify hw1", "casegrade verify hw1 --mutate")
  .lazyAction(async () => (await import("./verify.ts")).verify);

program
  .command("grade")
  .description("grade a whole class")
  .argument("<assignment>", assignmentHelp)
  .argument("<class>", classHelp)
  .requiredOption("--out <dir>", "where to write grades, reports and the overview")
  .option("--gradebook <file>", "a sheet downloaded from the LMS, to fill in")
  .option("--column <name>", "the gradebook's column to fill in")
  .choiceOption("--fit-scores <how>", "fit the gradebook's scores to its own maximum", [
    "scale",
    "cap",
  ])
  .option("--overrides <file>", "a YAML file of adjustments to scores")
  .queueOption()
  .jobsAndSandboxOptions()
  .examples("casegrade grade hw1 submissions.zip --out graded --gradebook canvas.csv")
  .lazyAction(async () => (await import("./grade.ts")).grade);

program
  .command("similar")
  .description("find submissions that are alike, for a person to read")
  .argument("<assignment>", assignmentHelp)
  .argument("<class>", classHelp)
  .requiredOption("--out <dir>", "where to write similar.html and pairs.csv")
  .option(
    "--also <class>",
    "an earlier year's work; give it once for each year",
    (path: string, before: string[] = []) => [...before, path],
  )
  .option("--graded <dir>", "what `grade` wrote for this class (default: --out, if it is there)")
  .option(
    "--jobs <n>",
    "how many threads read source (default: the cores, at most 4)",
    wholeNumber(1, 1024),
  )
  .examples("casegrade similar hw1 submissions.zip --out graded --also 2026.zip")
  .lazyAction(async () => (await import("./similar.ts")).similar);

const exporting = program
  .command("export")
  .description("write a folder to hand to students, or an autograder for Gradescope")
  .examples("casegrade export student hw1 --out hw1-cases");

exporting
  .command("student")
  .description("write the cases with full feedback and their answers, to be run offline")
  .argument("<assignment>", assignmentHelp)
  .requiredOption("--out <dir>", "a new folder, or an earlier export")
  .option("--runner", "include a runner, so that students need only Node")
  .option("--checkers", "hand out the checkers that have files of their own, with their cases")
  .examples("casegrade export student hw1 --out hw1-cases --runner")
  .lazyAction(async () => (await import("./export.ts")).student);

exporting
  .command("gradescope")
  .description("write an autograder to upload to Gradescope")
  .argument("<assignment>", assignmentHelp)
  .requiredOption("--out <file>", "the zip")
  .examples("casegrade export gradescope hw1 --out autograder.zip")
  .lazyAction(async () => (await import("./export.ts")).gradescope);

program
  .command("doctor")
  .description("check this machine: the sandbox, the languages, and what to install")
  .examples("casegrade doctor")
  .lazyAction(async () => (await import("./doctor.ts")).doctor);

program
  .command("import")
  .description("convert an existing suite into an assignment")
  .addArgument(
    new Argument("<format>", "the kind of suite").choices([
      "kattis",
      "pairs",
      "classroom",
      "check50",
      "gradescope",
    ]),
  )
  .argument("<path>", "the suite's folder, or its main file or zip")
  .requiredOption("--out <dir>", "a new folder for the assignment")
  .option("--run <command>", "kattis and pairs: how to start a program (default: by its language)")
  .option("--build <command>", "with --run: how to build it")
  .sandboxOption()
  .examples(
    "casegrade import kattis problems/hello --out hello",
    "casegrade import pairs tests --out hw1 --build make --run ./hw1",
  )
  .lazyAction(async () => (await import("./import.ts")).importCommand);

addServerCommands(program);
addClientCommands(program);
hintAtUsage(program, "casegrade");

/** Commander's own complaints say what is wrong, and not what would be right. */
function hintAtUsage(command: Command, called: string): void {
  const required = command.options.filter(({ mandatory }) => mandatory).map(({ flags }) => flags);
  const names = command.commands.map((each) => each.name());
  const usage = command.usage().replace("[options]", "").replace("[command]", names.join("|"));
  const form = [called, usage.trim(), ...required].filter(Boolean).join(" ");
  const help = `See \`${called} --help\`.`;
  command.showHelpAfterError(`hint: ${command.parent ? `Write \`${form}\`. ` : ""}${help}`);
  for (const each of command.commands) hintAtUsage(each, `${called} ${each.name()}`);
}

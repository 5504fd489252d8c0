import { formats } from "../report/render.ts";
import { type CliCommand, wholeNumber } from "./command.ts";

/** What `casegrade test` takes after the assignment. An export's runner takes the same. */
export function addTestArguments(command: CliCommand): CliCommand {
  return command
    .argument("[submission]", "a folder, a single file, a zip or a tar", ".")
    .choiceOption("--format <name>", "the report's form", formats, "terminal")
    .option("--out <file>", "write the report to a file")
    .choiceOption("--view <who>", "whose view to show", ["staff", "student"], "staff")
    .option("--only <text>", "run only the cases and groups whose name holds this")
    .option("--full", "show every case, and not each cause once")
    .option("--seed <n>", "generate other inputs", wholeNumber(0, 2 ** 31 - 1))
    .option("--watch", "test again on every change, failed cases first")
    .jobsAndSandboxOptions();
}

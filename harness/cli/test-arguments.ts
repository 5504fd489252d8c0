import { type Command, Option } from "commander";
import { formats } from "../report/render.ts";
import { jobsOption, noSandboxOption, wholeNumber } from "./options.ts";

/** What `casegrade test` takes after the assignment. An export's runner takes the same. */
export function addTestArguments(command: Command): Command {
  return command
    .argument("[submission]", "a folder, a single file, a zip or a tar", ".")
    .addOption(
      new Option("--format <name>", "the report's form").choices(formats).default("terminal"),
    )
    .option("--out <file>", "write the report to a file")
    .addOption(
      new Option("--view <who>", "whose view to show")
        .choices(["staff", "student"])
        .default("staff"),
    )
    .option("--only <text>", "run only the cases and groups whose name holds this")
    .option("--full", "show every case, and not each cause once")
    .option("--seed <n>", "generate other inputs", wholeNumber(0, 2 ** 31 - 1))
    .option("--watch", "test again on every change, failed cases first")
    .addOption(jobsOption())
    .addOption(noSandboxOption());
}

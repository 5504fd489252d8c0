import { Command, InvalidArgumentError, Option } from "commander";
import { indented } from "../support/text.ts";
import { exitCodes } from "./exit.ts";

/** Commander's command, with what several of ours have in common. */
export class CliCommand extends Command {
  override createCommand(name?: string): CliCommand {
    return new CliCommand(name);
  }

  choiceOption(flags: string, help: string, choices: readonly string[], usual?: string): this {
    return this.addOption(new Option(flags, help).choices(choices).default(usual));
  }

  /** For a command that runs many programs. */
  jobsAndSandboxOptions(): this {
    const help = "how many programs run at once (default: what the cores and memory allow)";
    return this.option("--jobs <n>", help, wholeNumber(1, 1024)).sandboxOption();
  }

  sandboxOption(): this {
    return this.option("--no-sandbox", "run programs without isolation");
  }

  queueOption(): this {
    return this.option("--queue <url>", "have workers do the grading, through this Redis");
  }

  examples(...lines: string[]): this {
    const heading = lines.length === 1 ? "Example" : "Examples";
    return this.addHelpText("after", `\n${heading}:\n${indented(lines).join("\n")}`);
  }

  /** An action whose code is loaded only when it runs. It may give an exit code. */
  lazyAction<Args extends unknown[]>(
    load: () => Promise<(...args: Args) => Promise<number | undefined> | Promise<void>>,
  ): this {
    return this.action(async (...args) => {
      const code = await (await load())(...(args as Args));
      process.exitCode ??= code ?? exitCodes.passed;
    });
  }
}

export function wholeNumber(minimum: number, maximum: number): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (number >= minimum && number <= maximum) return number;
    throw new InvalidArgumentError(`Give a whole number from ${minimum} to ${maximum}.`);
  };
}

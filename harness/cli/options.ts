import { InvalidArgumentError, Option } from "commander";

export function wholeNumber(minimum: number, maximum: number): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (number >= minimum && number <= maximum) return number;
    throw new InvalidArgumentError(`Give a whole number from ${minimum} to ${maximum}.`);
  };
}

export function jobsOption(): Option {
  const description = "how many programs run at once (default: what the cores and memory allow)";
  return new Option("--jobs <n>", description).argParser(wholeNumber(1, 1024));
}

export function noSandboxOption(): Option {
  return new Option("--no-sandbox", "run programs without isolation");
}

export function queueOption(
  description = "have workers do the grading, through this Redis",
): Option {
  return new Option("--queue <url>", description);
}

export function examples(...lines: string[]): string {
  const heading = lines.length === 1 ? "Example" : "Examples";
  return `\n${heading}:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

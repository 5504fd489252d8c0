// Runs inside the sandbox. Takes the entry and further sources, checks their syntax, writes
// JavaScript beside each TypeScript file that they reach, and prints the file to run.
import { writeFileSync } from "node:fs";
import { SourceError } from "./node-syntax.ts";
import { transpileProgram } from "./transpile.ts";

try {
  const { main, outputs } = transpileProgram(process.argv.slice(2));
  for (const [path, code] of outputs) writeFileSync(path, code);
  process.stdout.write(main);
} catch (error) {
  if (!(error instanceof SourceError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
}

import { spawnSync } from "node:child_process";
import { compileFunction } from "node:vm";

/** A mistake in the student's source. Its message is all that they need to see. */
export class SourceError extends Error {}

export type ModuleFormat = "cjs" | "mjs";

/** The format in which `code` parses, CommonJS first. None of it is run. */
export function formatOf(code: string, path: string): ModuleFormat {
  const asScript = commonJsError(code, path);
  if (asScript === undefined) return "cjs";
  const asModule = spawnSync(process.execPath, ["--input-type=module", "--check"], { input: code });
  if (asModule.status === 0) return "mjs";
  const meantAsModule = /^SyntaxError: .*\b(import|export|await|reserved word)\b/m.test(asScript);
  const message = meantAsModule ? `${asModule.stderr}`.replace("[stdin]", () => path) : asScript;
  throw new SourceError(message.replace(/\n {4}at [\s\S]*/, ""));
}

export function commonJsError(code: string, path: string): string | undefined {
  try {
    compileFunction(code, ["exports", "require", "module", "__filename", "__dirname"], {
      filename: path,
    });
    return undefined;
  } catch (error) {
    return error instanceof Error ? (error.stack ?? error.message) : String(error);
  }
}

import { Script } from "node:vm";
import { createJiti, type TransformOptions, type TransformResult } from "jiti";
import { transform } from "sucrase";
import { messageOf } from "../../../support/errors.ts";
import { Mistake } from "./mistake.ts";
import { untracked } from "./track-reads.ts";

// Sucrase drops a namespace without a word.
const namespace = /\b(namespace|module)\s+[\w$.]+\s*\{/;

// Node's own loader would read a module's imports unseen, so import() goes through require().
const importByRequire = "jitiImport = async (id) => require(id);";

/**
 * One module as CommonJS, line for line. Sucrase is ready in a tenth of the time of jiti's Babel,
 * which is kept for what Sucrase cannot do, and for saying what is wrong with the syntax.
 */
export function compile(options: TransformOptions): TransformResult {
  return { code: withSucrase(options) ?? untracked(() => withBabel(options)) };
}

function withSucrase({ source, ts, async }: TransformOptions): string | undefined {
  if (namespace.test(source)) return undefined;
  try {
    const { code } = transform(source, {
      transforms: ts ? ["typescript", "imports"] : ["imports"],
      disableESTransforms: true,
    });
    new Script(asFunction(code, async));
    return code;
  } catch {
    return undefined;
  }
}

function withBabel(options: TransformOptions): string {
  const { filename = "", async } = options;
  const babel = createJiti(filename, { fsCache: false }).options.transform;
  const { code = "", error } = babel?.({ ...options, async: false, interopDefault: true }) ?? {};
  if (error) {
    const [, cause, line] = /^(?:.*?: )?(.*?)\s*\((\d+):\d+\)/.exec(messageOf(error)) ?? [];
    throw syntaxMistake(cause ?? messageOf(error), filename, line);
  }
  const compiled = code.replace(/^#!.*/, "").replace(/^("use strict";)?/, `$1${importByRequire}`);
  try {
    new Script(asFunction(compiled, async), { filename: "module" });
  } catch (error) {
    const line = error instanceof Error ? /^module:(\d+)/.exec(error.stack ?? "")?.[1] : undefined;
    throw syntaxMistake(messageOf(error), filename, line);
  }
  return compiled;
}

function asFunction(code: string, async = false): string {
  return `(${async ? "async " : ""}function () { ${code}\n})`;
}

function syntaxMistake(cause: string, file: string, line: string | undefined): Mistake {
  return new Mistake(`has a syntax error: ${cause}`, undefined, line ? `${file}:${line}` : file);
}

import { readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type Transform, transform } from "sucrase";
import { commonJsError, formatOf, type ModuleFormat, SourceError } from "./node-syntax.ts";

interface Module {
  code: string;
  format: ModuleFormat;
}

const typeScriptFile = /\.[cm]?ts$/;

// Comments and strings are matched too, so that an import inside one is ignored.
const imports =
  /\/\/.*|\/\*[\s\S]*?\*\/|(\b(?:from|import|require)\s*\(?\s*)["'](\.\.?\/[^"'\n]*)["']|(["'])(?:\\.|(?!\3)[^\\\n])*\3/g;

/** JavaScript for the TypeScript files that `sources` reach, line for line. */
export function transpileProgram(sources: string[]): {
  main: string;
  outputs: Map<string, string>;
} {
  for (const path of sources.filter((source) => !typeScriptFile.test(source))) {
    formatOf(readFileSync(path, "utf8"), path);
  }
  const modules = transpileAll(reachedFrom(sources));
  const outputOf = (path: string): string =>
    modules.has(path) ? `${path}.${modules.get(path)?.format}` : path;
  const outputs = new Map<string, string>();
  for (const [path, { code }] of modules) {
    const linked = replaceImports(code, path, outputOf);
    outputs.set(outputOf(path), `${linked}\n//# sourceURL=${encodeURI(path)}\n`);
  }
  return { main: outputOf(sources[0] ?? ""), outputs };
}

function reachedFrom(sources: string[]): string[] {
  const reached = new Set(sources.filter((path) => typeScriptFile.test(path)));
  for (const path of reached) {
    replaceImports(transpile(path, []), path, (target) => {
      reached.add(target);
      return target;
    });
  }
  return [...reached];
}

/**
 * CommonJS is the more forgiving, as it lets `import` and `require` mix. Top-level `await` and
 * `import.meta` rule it out, and then for the whole program, so that default exports still meet.
 */
function transpileAll(paths: string[]): Map<string, Module> {
  const scripts = paths.map((path) => ({ path, code: transpile(path, ["imports"]) }));
  if (scripts.every(({ path, code }) => commonJsError(code, path) === undefined)) {
    return new Map(scripts.map(({ path, code }) => [path, { code, format: "cjs" }]));
  }
  return new Map(
    paths.map((path) => {
      const code = transpile(path, []);
      return [path, { code, format: formatOf(code, path) }];
    }),
  );
}

function transpile(path: string, more: Transform[]): string {
  const source = readFileSync(path, "utf8");
  try {
    return transform(source, {
      transforms: ["typescript", ...more],
      disableESTransforms: true,
      injectCreateRequireForImportRequire: more.length === 0,
    }).code;
  } catch (error) {
    const place = error instanceof Error && /^(.*) \((\d+):(\d+)\)$/.exec(error.message);
    if (!place) throw new SourceError(`${path}: ${error}`);
    const [, cause, line, column] = place;
    const text = source.split("\n")[Number(line) - 1];
    throw new SourceError(`${path}:${line}:${column}\n${text}\n\nSyntaxError: ${cause}`);
  }
}

/** `code` with each import of a TypeScript file pointed at the file that `replace` gives for it. */
function replaceImports(code: string, path: string, replace: (target: string) => string): string {
  return code.replace(imports, (whole, keyword?: string, specifier?: string) => {
    const target = specifier && findTypeScript(join(dirname(path), specifier));
    if (!target) return whole;
    return `${keyword}${JSON.stringify(`./${relative(dirname(path), replace(target))}`)}`;
  });
}

function findTypeScript(path: string): string | undefined {
  return [path.replace(/\.([cm]?)js$/, ".$1ts"), `${path}.ts`, join(path, "index.ts")]
    .filter((candidate) => typeScriptFile.test(candidate))
    .find(isFile);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

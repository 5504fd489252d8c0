// Each function takes its part of the model apart field by field, and hands the rest to
// `allWritten`, so that a field which is added to the model does not compile until it is written.
import { basename, extname } from "node:path";
import type {
  Command,
  Comparison,
  ExpectedText,
  Input,
  Program,
  Run,
} from "../../model/assignment.ts";
import type { CheckerProgram } from "../../model/checker-program.ts";
import { plainFiles } from "../../model/files.ts";
import { defaultLimits, exactDuration, KB, type Limits, MB } from "../../model/limits.ts";
import type { Mapping, Written } from "../../yaml/document-yaml.ts";
import type { DataFiles } from "./data-files.ts";

export function allWritten(_rest: Record<string, never>): void {}

/** The keys that say what is built and how it is started, which a case can inherit. */
export function runKeys(
  { program, run, limits, env, input, ...rest }: Run,
  data: DataFiles,
): Mapping {
  allWritten(rest);
  const files = plainFiles(input.files).map(([path, { bytes }]) => [path, data.text(bytes)]);
  return {
    program: undefined,
    build: undefined,
    ...programKeys(program, data),
    run: run && commandValue(run),
    env,
    files: Object.fromEntries(files),
    limits: limitKeys(limits),
  };
}

export function inputKeys(input: Input, data: DataFiles): Mapping {
  const { args, stdin, files, call, dialogue, ...rest } = input;
  allWritten(rest);
  return {
    args: filled(args),
    stdin: stdin.length > 0 ? data.text(stdin) : undefined,
  };
}

export function textValue(text: ExpectedText, data: DataFiles): Written {
  switch (text.kind) {
    case "equals":
      return data.text(text.bytes);
    case "contains":
      return { contains: data.text(text.bytes) };
    case "regex":
      return { regex: text.pattern };
    case "anyOf":
    case "allOf":
      return { [text.kind]: text.options.map((option) => textValue(option, data)) };
    case "not":
      return { not: textValue(text.text, data) };
    case "submitted":
      return { submitted: text.path };
  }
}

export function comparisonValue(
  comparison: Comparison,
  checkerFiles: ReadonlyMap<string, string>,
  data: DataFiles,
): Written {
  if (comparison.mode === "checker") {
    const { checker, hasOwnFile, program } = comparison;
    if (program) return { checker: checkerProgramValue(program, data) };
    return { checker: hasOwnFile ? { file: checkerFiles.get(checker) } : checker };
  }
  const { mode, ignoreCase, tolerance, ...rest } = comparison;
  allWritten(rest);
  return ignoreCase || tolerance ? { mode, ignoreCase: ignoreCase || undefined, tolerance } : mode;
}

export function checkerProgramValue(program: CheckerProgram, data: DataFiles): Mapping {
  const { path, files, args, maxScore, place, ...rest } = program;
  allWritten(rest);
  return { program: data.folder(files, "checker-programs"), args: filled(args), maxScore };
}

export function limitKeys(limits: Limits): Mapping {
  const { time, wall, memory, output, processes, disk, stack, ...rest } = limits;
  allWritten(rest);
  const size = (bytes: number): string =>
    bytes % MB === 0 ? `${bytes / MB}MB` : `${bytes / KB}KB`;
  return {
    time: exactDuration(time),
    wall: wall === 3 * time ? undefined : exactDuration(wall),
    memory: size(memory),
    output: size(output),
    processes,
    disk: size(disk),
    stack: stack === defaultLimits.stack ? undefined : size(stack),
  };
}

export function filled<Item>(items: readonly Item[]): readonly Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

function programKeys({ buildLimits, c, ...program }: Program, data: DataFiles): Mapping {
  // Loading works `probed` and `covered` out again. The rest are keys under their own names.
  const { probed, covered, driver, secret, ...checks } = c;
  const shared = { buildLimits: limitKeys(buildLimits), ...checks };
  if (program.kind === "command") {
    const { kind, build, ...rest } = program;
    allWritten(rest);
    return { build: build && commandValue(build), ...shared };
  }
  // `isCalled` is set only for a build, and follows from the case.
  const { kind, place, isCalled, name, entry, sources, flags, flagsByLanguage, ...more } = program;
  const { include, ...rest } = more;
  allWritten(rest);
  const included = Object.entries(include ?? {}).filter(([, files]) => files.size > 0);
  const [first = "", second] = entry;
  const details = {
    name: name === basename(first, extname(first)) ? undefined : name,
    sources: filled(sources),
    flags: flagsByLanguage ?? filled(flags),
    include:
      filled(included) &&
      Object.fromEntries(
        included.map(([language, files]) => [language, data.folder(files, "include")]),
      ),
    driver: data.sources(driver),
    secret: data.sources(secret),
  };
  const isShort = second === undefined && !Object.values(details).some(Boolean);
  return { program: isShort ? first : { entry, ...details }, ...shared };
}

export function commandValue(command: Command): Written {
  return command.kind === "words" ? command.words : command.script;
}

import type * as z from "zod";
import { languages } from "../../languages/languages.ts";
import {
  amount,
  boolean,
  choice,
  dictionary,
  duration,
  either,
  filledList,
  identifier,
  integer,
  key,
  list,
  mapping,
  name,
  oneOrMore,
  scalar,
  size,
  text,
  word,
} from "../../yaml/forms.ts";
import { checkerProgramKeys } from "./checker-program.ts";
import { inputText, inputWord } from "./texts.ts";

export const command = either("Write a command, or a list of its words.", name, filledList(word));

const fixedLimits = mapping({
  time: key(duration, "CPU time, summed over all processes."),
  wall: key(duration, "Time on the clock. Default: three times `time`."),
  memory: key(size, "Memory, summed over all processes."),
  output: key(size, "Standard output and standard error together."),
  processes: key(integer(1, 100_000), "Processes and threads alive at once."),
  disk: key(size, "What the program may write to its folder and /tmp."),
  stack: key(size, "The stack, which bounds the depth of recursion. Default: 8MB."),
});

const factorForm = /^\d+(\.\d+)? ?x$/;

const timeOrFactor = scalar(
  "Write a time above zero with its unit: 500ms or 2s. Or a multiple of the reference's time, from 1x to 1000x.",
  { pattern: "^\\d+(\\.\\d+)? ?(ms|s|x)$" },
  (value) => {
    if (!factorForm.test(value)) return duration.safeParse(value).data;
    const factor = Number.parseFloat(value);
    return factor >= 1 && factor <= 1000 ? { factor } : undefined;
  },
);

const limits = mapping({
  ...fixedLimits.shape,
  time: key(
    timeOrFactor,
    "CPU time, summed over all processes. `3x` is three times that of the reference program.",
  ),
});

const flags = either(
  "Write a list of options, or one for each language: { C: […], C++: […] }.",
  list(word),
  mapping(
    Object.fromEntries(
      languages.map(({ name: each }) => [each, key(list(word), `Options for ${each}.`)]),
    ),
  ),
);

const program = either(
  "Write the entry file's name, or { name: …, entry: […] }.",
  name,
  mapping({
    name: key(name, "What the built program is called. Default: the entry without its ending."),
    entry: oneOrMore(name).describe(
      "Source files, by name or glob. The first that exists picks the language.",
    ),
    sources: key(oneOrMore(name), "Further files to compile with the entry, by name or glob."),
    flags: key(flags, "Options for the compiler or the interpreter, or a list for each language."),
    include: key(
      mapping(
        Object.fromEntries(
          languages.map(({ name: each }) => [each, key(name, `The folder for ${each}.`)]),
        ),
      ),
      "For each language, a folder of your files that are laid beside an entry in that language.",
    ),
    driver: key(oneOrMore(name), "C and C++: your own source with a `main` that calls their code."),
    secret: key(
      oneOrMore(name),
      "C and C++: your own sources, compiled apart. Only their objects are linked.",
    ),
  }),
);

const mode = choice("exact", "lines", "tokens", "unordered", "json");

const compare = either(
  "Write a mode, { mode: …, tolerance: … } or { checker: … }.",
  mode,
  mapping({
    mode: key(mode, "How texts are compared. Default: exact, or tokens with a tolerance."),
    tolerance: key(
      either(
        "Write a number, or { absolute: …, relative: … }.",
        amount,
        mapping({
          absolute: key(amount, "The largest difference allowed."),
          relative: key(
            amount,
            "The largest difference allowed, as a share of the expected number.",
          ),
        }),
      ),
      "How far a number may be off, absolutely or relatively. Integers stay exact.",
    ),
    ignoreCase: key(boolean, "Whether upper and lower case count as the same."),
    checker: key(
      either(
        "Write the name of a checker of the reference, { file: … } or { program: … }.",
        name,
        mapping({
          file: key(name, "A module whose default export is the checker."),
          ...checkerProgramKeys,
          program: checkerProgramKeys.program.optional(),
        }),
      ),
      "What decides in place of a mode: a function of the reference, one in its own file, or a program.",
    ),
  }),
);

/** The keys that pass down from assignment to group to case. */
export const settings = mapping({
  program: key(program, "Builds and runs a program by its language's preset."),
  build: key(command, "The command that builds the submission."),
  run: key(command, "The command that runs it. Anything but plain words is a shell script."),
  env: key(dictionary(inputWord), "Environment variables for the program."),
  files: key(dictionary(inputText), "Files to put in the program's folder, and their content."),
  limits: key(limits, "Limits on each run."),
  buildLimits: key(fixedLimits, "Limits on each step of a build."),
  compare: key(compare, "How output is compared. Default: exact."),
  prompts: key(
    choice("check", "ignore"),
    "On a terminal: `ignore` leaves out an unfinished last line before each wait. Default: check.",
  ),
  feedback: key(choice("full", "limited", "none"), "What students see. Default: full."),
  tip: key(text, "Advice for a student who fails."),
  repeat: key(integer(1, 10_000), "How many times to run each case. Mixed results fail as flaky."),
  memoryCheck: key(
    choice("sanitizer", "valgrind", "off", "true", "false").meta({
      type: ["string", "boolean"],
      enum: ["sanitizer", "valgrind", "off", true, false],
    }),
    "C and C++: fail on memory errors and leaks. `true` means the sanitizer. Default: off.",
  ),
  forbidCalls: key(
    dictionary(filledList(identifier)),
    "C and C++: for a function of the student's, the functions that it must not call.",
  ),
  closeFiles: key(boolean, "C and C++: files that the student's code opens must be closed."),
  fault: key(
    choice("allocation", "open", "full-disk"),
    "C and C++: happens to each of the student's calls in turn. `expect` says what must follow.",
  ),
});

export type WrittenSettings = z.output<typeof settings>;
export type WrittenProgram = z.output<typeof program>;
export type WrittenComparison = z.output<typeof compare>;
export type WrittenCommand = z.output<typeof command>;

import { DataFiles } from "../../assignment/write/data-files.ts";
import { type Entry, fileEntry } from "../../model/files.ts";
import { KB } from "../../model/limits.ts";
import { firstLine } from "../../support/text.ts";
import type { Mapping, Written } from "../../yaml/document-yaml.ts";
import { duration } from "../source-file.ts";
import { roomForTools, type SuiteCase } from "../suite.ts";
import { buildCommand, leavesFiles, runCommand } from "./commands.ts";
import { dialogueOf } from "./dialogue.ts";
import { expectedText } from "./expected-text.ts";
import { type Check, type Step, Unconvertible } from "./step.ts";

// check50 waits 3 s for the output, and then 5 s for the exit.
const secondsPerStep = 8;
const providedFolder = "provided";

/** Makes a case of each step, and gathers the files that those need. */
export class CaseWriter {
  private readonly data = new DataFiles(2 * KB);
  /** Only provided files reach a build. The digest of each, by its path. */
  private readonly provided = new Map<string, string>();

  /** `contents` has the bytes for each digest in a step's `files`. */
  constructor(private readonly contents: ReadonlyMap<string, Buffer> = new Map()) {}

  casesOf({ earlier, steps, tip }: Check): SuiteCase[] {
    return steps.map((step, at) => {
      const own = steps.slice(0, step.role === "build" ? at + 1 : at);
      const builtUntil = own.findLastIndex(({ role }) => role === "build") + 1;
      const built = [...earlier, ...own.slice(0, builtUntil)].filter(leavesFiles);
      const before = own.slice(builtUntil).filter(leavesFiles);
      for (const each of built) this.provide(each);
      const patterns = [
        ...step.actions.flatMap((action) => (action.kind === "expect" ? action.pattern : [])),
        ...(step.tests?.flat() ?? []),
      ];
      const ignoreCase = patterns.length > 0 && patterns.every(({ ignoresCase }) => ignoresCase);
      const time = duration(
        [...before, step].reduce((total, { seconds = 0 }) => total + limitFor(seconds), 0),
      );
      return {
        name: nameOf(step),
        keys: { ...this.keysOf(step, ignoreCase), tip: tip ?? exampleOf(step) },
        settings: {
          build: buildCommand(built),
          run: step.role === "build" ? ["true"] : runCommand(before, step),
          env: step.env,
          files: this.filesOf(step),
          compare: ignoreCase ? { mode: "exact", ignoreCase } : "exact",
          memoryCheck: step.valgrind ? "valgrind" : "off",
          feedback: tip ? "limited" : "full",
          limits: { time, wall: time, ...roomForTools },
        },
      };
    });
  }

  /** What lies beside the YAML file, and the key that names the provided part of it. */
  result(): { files: Map<string, Entry>; provide?: Written } {
    const files = new Map(this.data.files);
    for (const [path, digest] of this.provided) {
      files.set(`${providedFolder}/${path}`, fileEntry(this.bytesOf(digest)));
    }
    const provide = [{ file: providedFolder, as: ".", raw: true }];
    return { files, provide: this.provided.size > 0 ? provide : undefined };
  }

  private keysOf(step: Step, ignoreCase: boolean): Mapping {
    const context = { ignoreCase, write: (text: string) => this.data.text(Buffer.from(text)) };
    if (step.role) return { expect: { stdout: expectedText([], step.tests, context), exit: 0 } };
    const { dialogue, allOutput } = dialogueOf(step, context);
    const exit = dialogue.at(-1)?.then === "waits" ? undefined : exitOf(step);
    return { dialogue, allOutput, expect: exit === undefined ? undefined : { exit } };
  }

  private provide({ files = {} }: Step): void {
    for (const [path, digest] of Object.entries(files)) {
      if ((this.provided.get(path) ?? digest) !== digest) {
        throw new Unconvertible(`it builds with another ${path} than an earlier check does`);
      }
      this.provided.set(path, digest);
    }
  }

  private filesOf({ files = {} }: Step): Mapping {
    const own = Object.entries(files).filter(([path, id]) => this.provided.get(path) !== id);
    return Object.fromEntries(own.map(([path, id]) => [path, this.data.text(this.bytesOf(id))]));
  }

  private bytesOf(digest: string): Buffer {
    return this.contents.get(digest) ?? Buffer.alloc(0);
  }
}

function limitFor(longestWait: number): number {
  return longestWait > 5 ? longestWait + secondsPerStep : secondsPerStep;
}

/** Nothing for 0, which is the default. */
function exitOf({ exits }: Step): Written | undefined {
  const codes = [...new Set(exits)].sort((a, b) => a - b);
  if (!exits || codes.length === 256) return "any";
  if (codes.length === 255 && codes[0] === 1) return "nonzero";
  return codes.length > 1 ? codes : codes[0] || undefined;
}

function nameOf({ role, command }: Step): string {
  return role === "build" ? "build" : firstLine(command).slice(0, 60);
}

// A pattern alone tells a beginner little.
function exampleOf({ actions }: Step): string | undefined {
  const examples = actions.flatMap((action) =>
    action.kind === "expect" && action.shown && !action.pattern.text
      ? JSON.stringify(action.shown.trimEnd())
      : [],
  );
  return examples.length > 0 ? `The output should have ${examples.join(", then ")}.` : undefined;
}

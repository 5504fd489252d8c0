import { posix } from "node:path";
import { buildFailure } from "../../../compile/build-step.ts";
import type { Execution } from "../../../model/execution.ts";
import { overlay, treeOf } from "../../../model/files.ts";
import type { Finding } from "../../../model/finding.ts";
import type { Tools } from "../../../model/language.ts";
import { KB } from "../../../model/limits.ts";
import { explainMissing } from "../../../submission/explain-missing.ts";
import { count, firstFew, indented } from "../../../support/text.ts";
import type { SuiteSetup, UnbuiltSuite } from "../framework.ts";
import { type Compiled, compile, compilerFor, type Unit } from "./compiler.ts";
import { isSource, type Sources } from "./sources.ts";
import { unitOf } from "./units.ts";

export async function compileFailure(
  { task, prepared, right }: SuiteSetup,
  tools: Tools,
  sources: Sources,
  { unit, step }: Extract<Compiled, { step: Execution }>,
): Promise<UnbuiltSuite> {
  const limits = task.run.program.buildLimits;
  const isOpen = ({ files }: Unit): boolean =>
    [...files.keys()].every((path) => !task.files.has(path));
  if (isOpen(unit)) return unbuilt(buildFailure(step, limits), true);
  const log = step.stderr.toString("utf8", 0, 64 * KB);
  const [, place = "", error = ""] = /^([^:\n]+):\d+:\d+: (?:fatal )?error: (.*)/m.exec(log) ?? [];
  const lacked = posix.basename(/^(.*): No such file/.exec(error)?.[1] ?? "");
  const absent = [...prepared.missing, ...(right?.own ?? [])].find(
    (path) => posix.basename(path) === lacked,
  );
  if (absent) return unbuilt(explainMissing([absent], prepared.handedIn), true);
  const header = posix.normalize(place);
  if (prepared.own.has(header)) {
    // Compiled without the tests, its errors can hold nothing of them. It may count on <string>.
    const own = unitOf(header, task, sources);
    const source = "casegrade.cc";
    const text = `#include <gtest/gtest.h>\n#include "${header}"\n`;
    const alone = { ...own, source, files: overlay(own.files, treeOf({ [source]: text })) };
    const again = isOpen(own) && (await compile(tools, alone, compilerFor(source, task, [])));
    if (again && !again.object && again.step.stderr.includes(error)) {
      const stderr = Buffer.from(
        `${again.step.stderr}`.replace(/^.* from casegrade\.cc.*\n/gm, ""),
      );
      return unbuilt(buildFailure({ ...again.step, stderr }, limits), true);
    }
  }
  return unbuilt(buildFailure(step, limits), false);
}

/** The linker names the tests, and what they call. */
export function linkFailure({ task, prepared }: SuiteSetup, step: Execution): UnbuiltSuite {
  const log = step.stderr.toString("utf8", 0, 256 * KB);
  const names = [...log.matchAll(/undefined reference to [`'](.*)'/g)].map(([, name = ""]) => name);
  if (names.length === 0) return unbuilt(buildFailure(step, task.run.program.buildLimits), false);
  const absent = prepared.missing.find(isSource);
  if (absent) return unbuilt(explainMissing([absent], prepared.handedIn), true);
  const shown = firstFew([...new Set(names.map(plainName))], 8, (rest) => count(rest, "more name"));
  const message = ["The tests need what your code does not define:", ...indented(shown)].join("\n");
  const hint = "Check each name and its parameters against the header, and that it is not static.";
  return unbuilt({ kind: "build", message, hint }, false);
}

function plainName(name: string): string {
  return name
    .replaceAll(/std::__cxx11::basic_string<char, [^,]+, std::allocator<char> >/g, "std::string")
    .replaceAll("[abi:cxx11]", "")
    .slice(0, 300);
}

function unbuilt(finding: Finding, isPublic: boolean): UnbuiltSuite {
  return { status: "unbuilt", finding, isPublic };
}

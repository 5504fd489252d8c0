import { unpackBytes, type WireAnswer, type WireFiles, type WireInput } from "../../wire.ts";
import type { CheckedOutput, ReferenceInput } from "../define-reference.ts";
import { fromValue, stepForReference } from "./values.ts";

export function inputForReference({ args, stdin, files, call }: WireInput): ReferenceInput {
  return withBytesHidden({
    args,
    stdin: decode(stdin),
    files: byPath(files, decode),
    ...(call && { call: call.map(stepForReference) }),
    get bytes() {
      return { stdin: unpackBytes(stdin), files: byPath(files, unpackBytes) };
    },
  });
}

export function outputForChecker(answer: WireAnswer): CheckedOutput {
  const { stdout = "", stderr = "", exit, files = [], result } = answer;
  return withBytesHidden({
    stdout: decode(stdout),
    stderr: decode(stderr),
    exit,
    files: byPath(files, decode),
    ...(result?.kind === "returns" && { returns: fromValue(result.value) }),
    ...(result?.kind === "raises" && { raises: result.error ?? true }),
    ...(result?.kind === "raises" && result.message !== undefined && { message: result.message }),
    ...(answer.arguments && { arguments: answer.arguments.map(fromValue) }),
    get bytes() {
      const streams = { stdout: unpackBytes(stdout), stderr: unpackBytes(stderr) };
      return { ...streams, files: byPath(files, unpackBytes) };
    },
  });
}

// Few references need them, and they would clutter a spread, a log or a deep comparison.
function withBytesHidden<T extends object>(object: T): T {
  return Object.defineProperty(object, "bytes", { enumerable: false });
}

function decode(bytes: string): string {
  return unpackBytes(bytes).toString();
}

function byPath<T>(files: WireFiles, convert: (bytes: string) => T): Record<string, T> {
  return Object.fromEntries(files.map(([path, bytes]) => [path, convert(bytes)]));
}

// Why a point failed: from its YAML block, its comments, or what Test::More wrote to standard error.
import { parse, stringify } from "yaml";
import { MB } from "../../../model/limits.ts";
import { framesInText, isFileName, longestFailure, readMessage } from "../commands/failure-text.ts";
import type { TestResult } from "../framework.ts";
import type { Point } from "./parse-points.ts";

export interface Diagnosis
  extends Pick<TestResult, "message" | "error" | "expected" | "actual" | "frames"> {
  /** Whether a parent failed by itself, where the framework says so. */
  isOwn?: boolean;
}

// Parsing YAML is slow, and nobody reads more explanations than this.
const mostYaml = MB / 2;

/** It must be asked about the points in their order. */
export function diagnoser(stderr: Buffer): (point: Point) => Diagnosis {
  const onStderr = stderr
    .toString("utf8", 0, MB)
    .split(/^(?= {0,64}# {3}Failed test)/m, 2000)
    .map((block) =>
      [...block.matchAll(/^ {0,64}# ?(?! ?Looks like| ?Tests were run but)(.*)/gm)].map(
        ([, text]) => text,
      ),
    )
    .map((lines) => lines.join("\n"));
  let yamlLeft = mostYaml;
  return ({ description, yaml = "", commentsBefore, commentsAfter }) => {
    const heading = description ? `  Failed test '${description}'` : "  Failed test at ";
    const at = onStderr.findIndex((block) => block.startsWith(heading));
    const [block] = at === -1 ? [] : onStderr.splice(at, 1);
    // Before such a point, Node repeats what the file wrote to standard error.
    if (isFileName(description)) return fromNodeCrash(commentsBefore.join("\n"));
    const kept = yaml.slice(0, longestFailure);
    yamlLeft -= kept.length;
    return (yamlLeft > 0 && fromYaml(kept)) || fromText(block ?? commentsAfter.join("\n"));
  };
}

function fromText(text: string): Diagnosis {
  const message = text.slice(0, longestFailure).replace(/^ {2}Failed test\b.*/, "");
  return { ...readMessage(message), frames: framesInText(text) };
}

function fromNodeCrash(text: string): Diagnosis {
  const message = /^\w*Error\b.*/m.exec(text)?.[0] ?? "The file of tests ended early.";
  return { message, frames: framesInText(text) };
}

function fromYaml(yaml: string): Diagnosis | undefined {
  const said = parsed(yaml);
  const first = (...keys: string[]): string | undefined => {
    const value = keys.map((key) => said[key]).find((each) => each !== undefined);
    return typeof value === "object" ? stringify(value).trimEnd() : value?.toString();
  };
  const [expected, actual] = [first("expected", "wanted"), first("actual", "found", "got")];
  // With any other operator, such as "notEqual" or "match", the expected value is not the answer.
  const isEquality = /^(={2,3}|(deep|strict|loose)*equals?|is|same)$/i.test(
    first("operator", "compare") ?? "is",
  );
  const hasValues = isEquality && expected !== undefined && actual !== undefined;
  const [message, type, failureType] = [
    first("error", "message"),
    first("name"),
    first("failureType"),
  ];
  if (message === undefined && expected === undefined) return undefined;
  const labelled = `Expected: ${expected}\nGot: ${actual}\nOperator: ${first("operator", "compare")}`;
  const inMessage = readMessage(message ?? labelled);
  // Node's YAML turns lists into maps and numbers into text. Its message has them as they are.
  const isBetterInMessage = typeof said.expected === "object" && inMessage.expected !== undefined;
  return {
    ...(hasValues && expected !== actual && !isBetterInMessage
      ? { expected, actual, message: message?.replace(/^Expected values to be .*/s, "") }
      : inMessage),
    error: type && /^(?!Assertion)\w*Error$/.test(type) ? type : undefined,
    frames: framesInText(first("stack", "at") ?? ""),
    isOwn: failureType === undefined ? undefined : failureType !== "subtestsFailed",
  };
}

function parsed(yaml: string): Record<string, unknown> {
  try {
    return Object(parse(yaml, { schema: "failsafe", maxAliasCount: 0, logLevel: "error" }));
  } catch {
    return {};
  }
}

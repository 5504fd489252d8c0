import type * as z from "zod";
import { UsageError } from "../support/errors.ts";
import type { Origin } from "./located.ts";
import { parseTree } from "./parse-tree.ts";

type Issue = z.core.$ZodIssue;

export interface CheckedTree<T> {
  data: T;
  origin: Origin;
}

/** Parses YAML and holds it to a schema. The error is about the mistake that best explains the rest. */
export function checkTree<T>(
  text: string,
  file: string,
  schema: z.ZodType<T>,
  tags?: readonly string[],
): CheckedTree<T> {
  const { data, origin } = parseTree(text, file, tags);
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return { data: result.data, origin };
  const issues = result.error.issues.flatMap(withinBestBranch);
  // A misspelt key also makes a required one go missing, and is the better thing to hear about.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  throw issue ? explain(issue, origin, file) : result.error;
}

// Of the forms that a value may take, the one of the same shape is what its author was writing.
function withinBestBranch(issue: Issue): Issue[] {
  if (issue.code !== "invalid_union") return [issue];
  const best = issue.errors.find((branch) => !branch.some(isOfAnotherShape));
  if (!best) return [issue];
  return best
    .map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }))
    .flatMap(withinBestBranch);
}

function isOfAnotherShape(issue: Issue): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === "invalid_union") {
    return issue.errors.every((branch) => branch.some(isOfAnotherShape));
  }
  const wantsText = issue.code === "invalid_value" && typeof issue.input !== "string";
  return wantsText || issue.code === "invalid_type";
}

function explain(issue: Issue, root: Origin, file: string): UsageError {
  const isUnknownKey = issue.code === "unrecognized_keys";
  const path = isUnknownKey ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const origin = path.reduce((at, key) => at.children?.[String(key)] ?? at, root);
  const { line, column } = (isUnknownKey && origin.key) || origin;
  return new UsageError(causeOf(issue, path), {
    place: { file, line, column },
    hint:
      issue.input === undefined
        ? `Add \`${String(path.at(-1))}:\` to this entry. ${issue.message}`
        : issue.message,
  });
}

// Every schema gives its hint as the issue's message: see schema/forms.ts.
function causeOf(issue: Issue, path: PropertyKey[]): string {
  const key = path.findLast((part) => typeof part === "string");
  const name = key === undefined ? "the file" : `"${key}"`;
  if (issue.code === "unrecognized_keys") return `unknown key ${name}`;
  if (issue.input === undefined) return `${name} is missing`;
  const subject = typeof path.at(-1) === "number" ? `an item of ${name}` : name;
  return `${subject} cannot be ${describe(issue.input)}`;
}

function describe(input: unknown): string {
  if (input === "" || (Array.isArray(input) && input.length === 0)) return "empty";
  if (typeof input === "object") return Array.isArray(input) ? "a list" : "a mapping";
  const text = String(input);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

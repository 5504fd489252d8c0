import { indented } from "../support/text.ts";
import { quoted, settingYaml } from "./inline-yaml.ts";

/** One line of YAML that is written as it stands. */
export class Verbatim {
  constructor(readonly yaml: string) {}
}

export type Written = string | number | boolean | Verbatim | readonly Written[] | Mapping;

/** A key whose value is `undefined` is left out. */
export interface Mapping {
  readonly [key: string]: Written | undefined;
}

const width = 100;

/** A YAML file from which casegrade reads exactly these texts back. */
export function documentYaml(document: Mapping): string {
  return `${mappingLines(document, 0).join("\n")}\n`;
}

function mappingLines(mapping: Mapping, depth: number): string[] {
  return entriesOf(mapping).flatMap(([key, value]) => {
    const head = `${settingYaml(key)}:`;
    const line = oneLine(value, width - 2 * depth - head.length - 1);
    if (line !== undefined && key !== "groups" && key !== "cases") return `${head} ${line}`;
    const opening = typeof value === "string" ? `${head} |` : head;
    return [opening, ...indented(blockLines(value, depth + 1))];
  });
}

function itemLines(item: Written, depth: number): string[] {
  const line = oneLine(item, width - 2 * depth - 2);
  if (line !== undefined) return [`- ${line}`];
  const lines = blockLines(item, depth + 1);
  const [first, ...rest] = typeof item === "string" ? ["|", ...lines] : lines;
  return [`- ${first}`, ...indented(rest)];
}

function blockLines(value: Written, depth: number): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => itemLines(item, depth));
  if (isMapping(value)) return mappingLines(value, depth);
  return typeof value === "string" ? value.slice(0, -1).split("\n") : [flow(value)];
}

/** The value on one line, unless it reads better as a block. */
function oneLine(value: Written, room: number): string | undefined {
  if (holdsBlockText(value)) return undefined;
  const line = flow(value);
  return line.length <= Math.max(room, 2) || !/^[[{]/.test(line) ? line : undefined;
}

function flow(value: Written): string {
  if (value instanceof Verbatim) return value.yaml;
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (!isMapping(value)) return /^\w[\w ]*\w$/.test(`${value}`) ? `${value}` : settingYaml(value);
  const pairs = entriesOf(value).map(([key, item]) => `${settingYaml(key)}: ${flow(item)}`);
  return pairs.length === 0 ? "{}" : `{ ${pairs.join(", ")} }`;
}

function holdsBlockText(value: Written): boolean {
  if (Array.isArray(value)) return value.some(holdsBlockText);
  if (isMapping(value)) return entriesOf(value).some(([, item]) => holdsBlockText(item));
  return typeof value === "string" && isBlockText(value);
}

// A block keeps only what can be seen: no escapes, and no spacing at its edges or after a line.
function isBlockText(text: string): boolean {
  const needsEscape = (): boolean => quoted(text.replace(/[\n"\\]/g, "")).includes("\\");
  return /^\S.*\n.*\S\n$/s.test(text) && !text.includes(" \n") && !needsEscape();
}

function isMapping(value: Written): value is Mapping {
  return typeof value === "object" && !Array.isArray(value) && !(value instanceof Verbatim);
}

function entriesOf(mapping: Mapping): [string, Written][] {
  return Object.entries(mapping).flatMap(([key, value]): [string, Written][] =>
    value === undefined ? [] : [[key, value]],
  );
}

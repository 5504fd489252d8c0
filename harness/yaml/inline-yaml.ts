// Everything is written on one line, so that it means the same however deep it is indented.
import type { CallStep, Value } from "../model/call.ts";

/** Text in double quotes, with all that an editor or a terminal could change written as an escape. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(/(?! )[\p{C}\p{Z}]/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
  });
}

/** A setting as YAML's failsafe schema reads it: texts, lists and mappings. */
export function settingYaml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(settingYaml).join(", ")}]`;
  if (typeof value === "object" && value !== null) {
    return mapping(Object.entries(value).map((entry) => entry.map(settingYaml)));
  }
  const text = String(value ?? "");
  return /^\w[\w./-]*$/.test(text) ? text : quoted(text);
}

export function callYaml(steps: readonly CallStep[]): string[] {
  return ["call:", ...steps.map((step) => `  - ${stepYaml(step)}`)];
}

export function stepYaml(step: CallStep): string {
  const { kind, name, args, kwargs = [], ...others } = step;
  const named = kwargs.map(([key, value]) => [settingYaml(key), valueYaml(value)]);
  return mapping([
    [kind, settingYaml(name)],
    ...(args.length > 0 ? [["args", valueYaml({ type: "list", items: args })]] : []),
    ...(named.length > 0 ? [["kwargs", mapping(named)]] : []),
    ...Object.entries(others).flatMap(([key, text]) => (text ? [[key, settingYaml(text)]] : [])),
  ]);
}

const specialFloats: Record<string, string> = {
  NaN: ".nan",
  Infinity: ".inf",
  "-Infinity": "-.inf",
};

export function valueYaml(value: Value): string {
  switch (value.type) {
    case "null":
    case "other":
      return "null";
    case "boolean":
      return String(value.value);
    case "integer":
      return value.digits;
    case "float":
      return specialFloats[value.digits] ?? value.digits.replace(/^(-?\d+)(?=e|$)/, "$1.0");
    case "string":
      return quoted(value.value);
    case "list":
      return `${value.tag ? `!${value.tag} ` : ""}[${value.items.map(valueYaml).join(", ")}]`;
    case "map":
      return mapping(value.entries.map((entry) => entry.map(valueYaml)));
  }
}

function mapping(entries: readonly string[][]): string {
  return entries.length === 0 ? "{}" : `{ ${entries.map((each) => each.join(": ")).join(", ")} }`;
}

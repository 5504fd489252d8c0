// What the runner reads, in a form that Value.java can take apart without a parser.
import type { CallStep, Value } from "../../../model/call.ts";
import { GraderError } from "../../../support/errors.ts";
import { variablesOf } from "../../calls/write-call.ts";

/** Each step is [kind, name, arguments, its object's variable, whether to report the arguments]. */
export function packSteps(steps: readonly CallStep[]): Buffer {
  const variables = variablesOf(steps);
  const packed = steps.map(({ kind, name, args, checkArguments = false }, at) =>
    list([
      text(kind),
      text(name.replaceAll("::", ".")),
      list(args.map(pack)),
      text(variables[at] ?? ""),
      text(String(checkArguments)),
    ]),
  );
  return bytesOf(list(packed));
}

export function packLists(lists: readonly string[][]): Buffer {
  return bytesOf(list(lists.map((items) => list(items.map((item) => text(item))))));
}

function pack(value: Value): string {
  switch (value.type) {
    case "null":
      return text("null", "n");
    case "boolean":
      return text(String(value.value), "b");
    case "integer":
      return text(value.digits, "i");
    case "float":
      return text(value.digits.replace(/^-?\d+$/, "$&.0"), "f");
    case "string":
      return text(value.value);
    case "list":
      return list(value.items.map(pack), value.tag === "set" ? "e" : "l");
    case "map":
      return list(value.entries.flat().map(pack), "m");
    case "other":
      throw new GraderError(`A call cannot pass ${value.shown}.`);
  }
}

function text(content: string, kind = "s"): string {
  return `${kind}${content.length}:${content}`;
}

function list(items: readonly string[], kind = "l"): string {
  return `${kind}${items.length}:${items.join("")}`;
}

// Both languages count a string's length in these units.
function bytesOf(packed: string): Buffer {
  return Buffer.from(packed, "utf16le");
}

import type { Place } from "../model/errors.ts";
import type { Origin } from "./yaml/located.ts";
import { parseTree } from "./yaml/parse-tree.ts";
import { readYamlText } from "./yaml/read-yaml-text.ts";

export interface WrittenPath {
  key: "reference" | "provide" | "readable" | "driver" | "secret" | "file";
  path: string;
  place: Place;
}

// Where a path stands, as the keys that lead to it, without the numbers of list items.
const pathKeys: [WrittenPath["key"], RegExp][] = [
  ["reference", /^reference$/],
  ["provide", /^provide(\0file)?$/],
  ["readable", /^readable$/],
  ["driver", /(^|\0)program\0driver$/],
  ["secret", /(^|\0)program\0secret$/],
  ["file", /(^|\0)(args|stdin|stdout|stderr|contains|regex|anyOf|(env|files)\0[^\0]+)\0file$/],
];

/** The paths that a checked assignment needs for grading, as they were typed. */
export function writtenPaths(file: string): WrittenPath[] {
  const visit = (data: unknown, origin: Origin, keys: string[]): WrittenPath[] => {
    if (typeof data === "string") {
      const key = pathKeys.find(([, pattern]) => pattern.test(keys.join("\0")))?.[0];
      const place = { file, line: origin.line, column: origin.column };
      return key ? [{ key, path: data, place }] : [];
    }
    // An anchor counts where it is used, and a call's values may have any keys.
    if (/^(anchors|call|returns)$/.test(keys.at(-1) ?? "") && keys.at(-2) !== "files") return [];
    return Object.entries(Object(data)).flatMap(([key, value]) =>
      visit(value, origin.children?.[key] ?? origin, Array.isArray(data) ? keys : [...keys, key]),
    );
  };
  const { data, origin } = parseTree(readYamlText(file), file);
  return visit(data, origin, []);
}

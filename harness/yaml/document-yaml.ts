import { Document, isPair, isScalar, type ScalarTag, visit } from "yaml";
import { quoted } from "./inline-yaml.ts";

/** One line of YAML that is written as it stands. */
export class Verbatim {
  constructor(readonly yaml: string) {}
}

export type Written = string | number | boolean | Verbatim | readonly Written[] | Mapping;

/** A key whose value is `undefined` is left out. */
export interface Mapping {
  readonly [key: string]: Written | undefined;
}

const verbatim: ScalarTag = {
  tag: "!verbatim",
  default: true,
  identify: (value) => value instanceof Verbatim,
  resolve: (text) => text,
  stringify: ({ value }) => (value as Verbatim).yaml,
};

// What a reader cannot see and an editor may change; a single line; and the merge key.
const needsQuotes = /(?![ \n])[\p{C}\p{Z}]| \n|^\s|\s\n$|^.*\n$|^<<$/u;

/** A YAML file from which casegrade reads exactly these texts back. */
export function documentYaml(mapping: Mapping): string {
  const document = new Document(mapping, { customTags: [verbatim], aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      const { value } = node;
      if (typeof value === "string" && needsQuotes.test(value))
        node.value = new Verbatim(quoted(value));
    },
    Collection(_, node, path) {
      const parent = path.at(-1);
      const key = isPair(parent) && isScalar(parent.key) ? parent.key.value : "";
      const isOutline = parent === document || key === "groups" || key === "cases";
      // Short, and without a text of several lines.
      node.flow = !isOutline && /^((?!\\n[^"]).){0,90}$/.test(JSON.stringify(node));
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

// XML to a tree of elements. No entity that a document declares is expanded.
import { XMLParser } from "fast-xml-parser";

export interface Element {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  text: string;
  /** False where the document ends inside it. */
  isClosed: boolean;
}

type Node = Record<string | symbol, unknown>;

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  cdataPropName: "#cdata",
  parseTagValue: false,
  trimValues: false,
  processEntities: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  captureMetaData: true,
  maxNestedTags: 40,
});

/** Of a document that is cut short, what lies before the cut. Nothing, if that is no XML either. */
export function parseElements(xml: string): Element[] | undefined {
  // The cut may be in a tag, or in a CDATA section or comment that holds one.
  const cuts = [xml.length, ...["<", "<![CDATA[", "<!--"].map((start) => xml.lastIndexOf(start))];
  for (const cut of cuts.filter((at) => at > 0)) {
    try {
      return elementsOf(parser.parse(xml.slice(0, cut)));
    } catch {
      // An earlier cut may do.
    }
  }
  return undefined;
}

function elementsOf(nodes: Node[]): Element[] {
  return nodes.flatMap((node) => {
    const tag = Object.keys(node).find((key) => key !== ":@" && !key.startsWith("#"));
    const inner = tag && node[tag];
    if (!tag || !Array.isArray(inner)) return [];
    const attributes = Object.entries(node[":@"] ?? {});
    const { endIndex } = Object(node[XMLParser.getMetaDataSymbol() as symbol]);
    return {
      tag,
      attributes: Object.fromEntries(attributes.map(([name, text]) => [name, decoded(`${text}`)])),
      children: elementsOf(inner),
      text: inner.map(textOf).join(""),
      isClosed: endIndex !== undefined,
    };
  });
}

function textOf(node: Node): string {
  const cdata = node["#cdata"];
  return Array.isArray(cdata) ? `${cdata[0]?.["#text"] ?? ""}` : decoded(`${node["#text"] ?? ""}`);
}

const named: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function decoded(text: string): string {
  return text.replace(
    /&(?:(lt|gt|amp|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g,
    (whole, name?: string, number?: string) => {
      const code = Number(`0${number}`);
      return named[name ?? ""] ?? (code <= 0x10ffff ? String.fromCodePoint(code) : whole);
    },
  );
}

import {
  isAlias,
  isScalar,
  isSeq,
  LineCounter,
  type ParsedNode,
  parseDocument,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { MB } from "../model/limits.ts";
import { UsageError } from "../support/errors.ts";
import { knownNamesHint } from "../support/nearest.ts";
import type { Origin } from "./located.ts";
import { syntaxHint } from "./syntax-hint.ts";
import { lostBlockLine, trapOf } from "./traps.ts";

const maxExpandedValues = 2_000_000;
const maxExpandedText = 256 * MB;
const harmlessTags = new Set(["str", "map", "seq"].map((name) => `tag:yaml.org,2002:${name}`));

/** A YAML value in which every scalar is the text that was typed. */
export interface Tree {
  data: unknown;
  origin: Origin;
}

interface SizedTree extends Tree {
  values: number;
  characters: number;
  children?: Children;
}

type Children = Map<string | number, SizedTree>;

/**
 * The library's own conversion would turn `010` into 10, forget positions, and refuse the hundredth
 * use of an alias however small. So the syntax tree is walked here.
 */
export function parseTree(text: string, file: string, tags: readonly string[] = []): Tree {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    schema: "failsafe",
    lineCounter,
    prettyErrors: false,
    // The library's check takes quadratic time, and does not name the key.
    uniqueKeys: false,
  });
  const reader = new TreeReader(text, file, lineCounter, tags);
  const [problem] = document.errors;
  if (problem) {
    const cause = problem.code === "MULTIPLE_DOCS" ? "a second YAML document" : problem.message;
    throw reader.error(problem.pos[0], `not valid YAML: ${cause}`, syntaxHint(problem, text));
  }
  if (!document.contents) throw reader.error(0, "the file is empty", "Write `key: value` lines.");
  const { data, origin } = reader.read(document.contents, 0);
  return { data, origin };
}

class TreeReader {
  private readonly anchors = new Map<string, SizedTree>();

  constructor(
    private readonly text: string,
    private readonly file: string,
    private readonly lines: LineCounter,
    private readonly tags: readonly string[],
  ) {}

  /** `ownerOffset` is where the key or the list that holds this node begins. */
  read(node: ParsedNode, ownerOffset: number): SizedTree {
    const [start] = node.range;
    if (isAlias(node)) {
      const target = this.anchors.get(node.source);
      if (target) return target;
      const hint = "Define the anchor above its use. If this is text, put it in quotes.";
      throw this.error(start, `there is no anchor named "${node.source}"`, hint);
    }
    if (node.tag && !harmlessTags.has(node.tag) && !this.tags.includes(node.tag)) {
      throw this.unknownTag(node, node.tag);
    }
    const tree = isScalar(node) ? this.readScalar(node, ownerOffset) : this.readCollection(node);
    if (node.tag && this.tags.includes(node.tag)) tree.origin.tag = node.tag;
    if (node.anchor) this.anchors.set(node.anchor, tree);
    return tree;
  }

  error(offset: number, cause: string, hint: string): UsageError {
    return new UsageError(cause, { place: { file: this.file, ...this.position(offset) }, hint });
  }

  private unknownTag(node: ParsedNode, tag: string): UsageError {
    const [start] = node.range;
    if (isScalar(node) || this.tags.length === 0) {
      const hint = "No such tag is used here. If this is text, put it in quotes.";
      return this.error(start, 'YAML reads a word that starts with "!" as a tag', hint);
    }
    const typed = tag.replace("tag:yaml.org,2002:", "!!");
    const offset = this.text.lastIndexOf(typed, start);
    const hint = knownNamesHint(typed, this.tags, "tags");
    return this.error(offset === -1 ? start : offset, `unknown tag "${typed}"`, hint);
  }

  private readScalar(node: Scalar.Parsed, ownerOffset: number): SizedTree {
    const lost = lostBlockLine(this.text, node, this.position(ownerOffset).column);
    if (lost !== undefined) {
      throw this.error(
        lost,
        "YAML drops this line as a comment, because it is indented less than the block's first line",
        "To keep it, give the block's indentation, as in `|2`. For a real comment, indent it no further than the key.",
      );
    }
    const data = String(node.value ?? "");
    const origin: Origin = this.position(node.range[0]);
    if (node.type === "PLAIN" && !node.tag) {
      origin.plain = true;
      const trap = trapOf(this.text, node);
      if (trap) origin.trap = trap;
    }
    return { data, origin, values: 1, characters: data.length };
  }

  private readCollection(node: YAMLMap.Parsed | YAMLSeq.Parsed): SizedTree {
    const [start] = node.range;
    if (!isSeq(node)) return this.collect(this.readPairs(node), start, {});
    const items: Children = new Map();
    for (const item of node.items) items.set(items.size, this.read(item as ParsedNode, start));
    return this.collect(items, start, []);
  }

  private readPairs(node: YAMLMap.Parsed): Children {
    const merged: Children = new Map();
    const own: Children = new Map();
    for (const { key, value } of node.items) {
      const offset = key?.range[0] ?? node.range[0];
      if (!isScalar(key) || key.value === "__proto__") {
        throw this.error(offset, "this cannot be a key", "If this is text, put it in quotes.");
      }
      const name = String(key.value ?? "");
      if (!value) {
        const hint = "Write `key: value`. Inside { }, text with a comma needs quotes.";
        throw this.error(offset, `"${name}" has no value`, hint);
      }
      const tree = this.read(value, offset);
      if (name === "<<" && key.type === "PLAIN") {
        for (const [field, item] of this.pairsToMerge(tree, offset)) {
          if (!merged.has(field)) merged.set(field, item);
        }
      } else if (own.has(name)) {
        throw this.error(offset, `the key "${name}" is given twice`, "Keep one of the two.");
      } else {
        const { line, column } = this.position(offset);
        // What has an anchor also stands under other keys.
        const child =
          isAlias(value) || value.anchor ? { ...tree, origin: { ...tree.origin } } : tree;
        child.origin.key = { line, column, plain: key.type === "PLAIN" };
        own.set(name, child);
      }
    }
    return merged.size > 0 ? new Map([...merged, ...own]) : own;
  }

  private pairsToMerge(source: SizedTree, offset: number): [string | number, SizedTree][] {
    if (!source.children) {
      throw this.error(offset, "`<<` can only merge mappings", "Write `<<: *name`.");
    }
    return Array.isArray(source.data)
      ? [...source.children.values()].flatMap((item) => this.pairsToMerge(item, offset))
      : [...source.children];
  }

  /** Fills `data`, which is an empty list or mapping. */
  private collect(children: Children, offset: number, data: object): SizedTree {
    const origins: Record<string, Origin> = {};
    let values = 1;
    let characters = 0;
    children.forEach((child, key) => {
      (data as Record<string, unknown>)[key] = child.data;
      origins[key] = child.origin;
      values += child.values;
      characters += child.characters;
    });
    if (values > maxExpandedValues || characters > maxExpandedText) {
      const cause = "aliases expand to more than the limit of 2,000,000 values or 256MB of text";
      throw this.error(offset, cause, "Keep large inputs in files, with { file: path }.");
    }
    const { line, column } = this.position(offset);
    return { data, origin: { line, column, children: origins }, values, characters, children };
  }

  private position(offset: number): { line: number; column: number } {
    const { line, col } = this.lines.linePos(offset);
    return { line: Math.max(line, 1), column: col };
  }
}

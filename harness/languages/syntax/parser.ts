// Syntax trees, from tree-sitter. For a student's file, use it on a thread: see parser-thread.ts.
import { readFileSync } from "node:fs";
import { Language as Grammar, type Node, Parser } from "web-tree-sitter";
import { packageFile } from "../../host/package-files.ts";
import type { Language } from "../../model/language.ts";
import { remember } from "../../support/collections.ts";

export type SyntaxNode = Node;

/**
 * Parses `text`, and gives what `read` makes of the tree. The tree lives outside JavaScript's
 * heap and is freed afterwards, so the result must hold no node.
 */
export type Parse = <Result>(text: string, read: (root: SyntaxNode) => Result) => Result;

// The type checker's Node has no WebAssembly.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

// Left alone, the parser takes 2 GB before it gives up on a bad file. These make 32 MB and 384 MB.
const pages = { initial: 512, maximum: 6144 };

const parsers = new Map<string, Promise<Parse>>();
let runtime: Promise<void> | undefined;

export function parserFor({ grammar }: Pick<Language, "grammar">): Promise<Parse> {
  return remember(parsers, grammar, async () => {
    runtime ??= Parser.init({
      wasmMemory: new WebAssembly.Memory(pages),
      locateFile: () => packageFile("dist/grammars/runtime.wasm"),
      // It also throws what it would print.
      printErr: () => {},
    });
    await runtime;
    const bytes = readFileSync(packageFile(`dist/grammars/${grammar}.wasm`));
    const parser = new Parser().setLanguage(await Grammar.load(bytes));
    return (text, read) => {
      const tree = parser.parse(text);
      if (!tree) throw new Error(`The ${grammar} parser gave no tree`);
      try {
        return read(tree.rootNode);
      } finally {
        tree.delete();
      }
    };
  });
}

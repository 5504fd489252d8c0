// Apart from languages.ts, so that only the thread that checks rules loads them.
import { cppSyntax, cSyntax } from "../c/rules/syntax.ts";
import { goSyntax } from "../go/rules/syntax.ts";
import { javaSyntax } from "../java/rules/syntax.ts";
import { javascriptSyntax } from "../javascript/rules/syntax.ts";
import { pythonSyntax } from "../python/rules/syntax.ts";
import { rubySyntax } from "../ruby/rules/syntax.ts";
import { rustSyntax } from "../rust/rules/syntax.ts";
import type { Syntax } from "./syntax.ts";

/** By the name of the grammar. */
export const syntaxes: Record<string, Syntax> = {
  c: cSyntax,
  cpp: cppSyntax,
  go: goSyntax,
  java: javaSyntax,
  javascript: javascriptSyntax,
  python: pythonSyntax,
  ruby: rubySyntax,
  rust: rustSyntax,
  typescript: javascriptSyntax,
};

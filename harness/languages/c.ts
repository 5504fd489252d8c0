import type { Language } from "../model/language.ts";
import { buildCFamily, type Dialect } from "./c-family.ts";

const dialect: Dialect = { compiler: "gcc", extensions: [".c"] };

export const c: Language = {
  name: "C",
  extensions: dialect.extensions,
  tools: [dialect.compiler],
  debianPackage: "gcc",
  build: (context) => buildCFamily(dialect, context),
  readTrace: () => [],
};

import type { Language } from "../model/language.ts";
import { buildCFamily, type Dialect } from "./c-family.ts";

const dialect: Dialect = { compiler: "g++", extensions: [".cpp", ".cc", ".cxx"] };

export const cpp: Language = {
  name: "C++",
  extensions: dialect.extensions,
  tools: [dialect.compiler],
  debianPackage: "g++",
  build: (context) => buildCFamily(dialect, context),
  readTrace: () => [],
};

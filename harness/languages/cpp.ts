import type { Language } from "../model/language.ts";
import { buildCFamily, type CDialect, failedAssertion } from "./c-family.ts";

const dialect: CDialect = { compiler: "g++", extensions: [".cpp", ".cc", ".cxx"] };

export const cpp: Language = {
  name: "C++",
  extensions: dialect.extensions,
  tools: [dialect.compiler],
  debianPackage: "g++",
  compiler: dialect.compiler,
  build: (context) => buildCFamily(dialect, context),
  readTrace: failedAssertion,
};

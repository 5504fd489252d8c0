import type { Language } from "../model/language.ts";
import { buildCFamily, type CDialect, failedAssertion } from "./c-family.ts";

const dialect: CDialect = { compiler: "gcc", extensions: [".c"] };

export const c: Language = {
  name: "C",
  extensions: dialect.extensions,
  tools: [dialect.compiler],
  debianPackage: "gcc",
  compiler: dialect.compiler,
  build: (context) => buildCFamily(dialect, context),
  readTrace: failedAssertion,
};

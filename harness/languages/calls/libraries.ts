import { tagOf, type Value, valuesIn } from "../../model/call.ts";
import type { Dialect, Library } from "../../model/language.ts";

/** What must be installed before the language can make these values. */
export function librariesFor(values: readonly Value[], dialect: Dialect | undefined): Library[] {
  const tags = new Set(values.flatMap(valuesIn).map(tagOf));
  return [...tags].flatMap((tag) => (tag && dialect?.tagLibraries?.[tag]) ?? []);
}

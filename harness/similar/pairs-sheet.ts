import { stringify } from "csv-stringify/sync";
import { idOf, type Outcome } from "./comparison.ts";

export const pairsHeader = "a,b,similarity\n";

/** pairs.csv. Where partners handed in one piece of work, each of them has the row. */
export function pairsSheet({ works, pairs }: Outcome): string {
  // An id is in many rows, and is quoted only once.
  const cells = works.map(({ authors }) =>
    authors.map((author) =>
      stringify([[idOf(author)]], { escape_formulas: true, quoted_match: /[\r\n]/, eof: false }),
    ),
  );
  let sheet = pairsHeader;
  for (const { a, b, similarity } of pairs) {
    const rounded = similarity.toFixed(4);
    for (const first of cells[a] ?? [])
      for (const second of cells[b] ?? []) sheet += `${first},${second},${rounded}\n`;
  }
  return sheet;
}

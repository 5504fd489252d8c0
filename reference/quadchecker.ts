import { defineReference, fc } from "casegrade";
import { draw, type Quad, quads } from "./quad.ts";

/** Every quad that draws `input`, as the checker names it. The final newline may be missing. */
function matches(input: string): string[] {
  const rows = input.replace(/\n$/, "").split("\n");
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  // Ragged rows are turned away first, or a long row over many short ones would be drawn in full.
  if (rows.some((row) => row.length !== width)) return [];
  return quads
    .filter((quad) => draw(quad, width, height) === `${rows.join("\n")}\n`)
    .map((quad) => `[${quad}] [${width}] [${height}]`);
}

const anyQuad: fc.Arbitrary<Quad> = fc.constantFrom(...quads);

function drawings(minSide: number, maxWidth: number, maxHeight: number): fc.Arbitrary<string> {
  const side = (max: number): fc.Arbitrary<number> => fc.integer({ min: minSide, max });
  return fc.tuple(anyQuad, side(maxWidth), side(maxHeight)).map((shape) => draw(...shape));
}

/** Drawings in which one cell has become one of `texts`. */
function damaged(texts: string[]): fc.Arbitrary<string> {
  return fc
    .tuple(drawings(2, 7, 7), fc.nat(48), fc.constantFrom(...texts))
    .map(([drawing, place, text]) => {
      const target = place % drawing.replaceAll("\n", "").length;
      let cell = 0;
      return drawing.replace(/./g, (old) => (cell++ === target ? text.replaceAll("&", old) : old));
    });
}

/** Keeping to one number of matches keeps one bug in one group. */
function withMatches(count: number, inputs: fc.Arbitrary<string>): fc.Arbitrary<{ stdin: string }> {
  return inputs.filter((input) => matches(input).length === count).map((stdin) => ({ stdin }));
}

export default defineReference({
  run: ({ stdin }) => ({ stdout: `${matches(stdin).join(" || ") || "Not a quad function"}\n` }),
  generators: {
    smallDrawings: withMatches(1, drawings(1, 4, 4)),
    largeDrawings: withMatches(1, drawings(1, 100, 100)),
    oneWrongCharacter: withMatches(0, damaged([..."xo-|/\\*ABC"])),
    // A cell is dropped, or doubled: & stands for what was there.
    oneRaggedRow: withMatches(0, damaged(["", "&&"])),
  },
});

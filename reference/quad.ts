import { defineReference, fc } from "casegrade";

/** Each quad's 3×3 drawing, which shows all that there is to know about it. */
const patterns = {
  quadA: ["o-o", "| |", "o-o"],
  quadB: ["/*\\", "* *", "\\*/"],
  quadC: ["ABA", "B B", "CBC"],
  quadD: ["ABC", "B B", "ABC"],
  quadE: ["ABC", "B B", "CBA"],
};

export type Quad = keyof typeof patterns;

export const quads = Object.keys(patterns) as Quad[];

export function draw(quad: Quad, width: number, height: number): string {
  if (width <= 0) return "";
  const rows = patterns[quad].map((row) => `${stretch([...row], width).join("")}\n`);
  return stretch(rows, height).join("");
}

/** The first part, then the middle one as often as it takes, then the last. At 1, the first wins. */
function stretch<Part>([first, middle, last]: Part[], length: number): (Part | undefined)[] {
  return Array.from({ length }, (_, at) => {
    if (at === 0) return first;
    return at === length - 1 ? last : middle;
  });
}

function sizes(min: number, max: number): fc.Arbitrary<{ args: string[] }> {
  const side = fc.integer({ min, max }).map(String);
  return fc.tuple(side, side).map((args) => ({ args }));
}

export default defineReference({
  // A case names its quad in a file. By hand: casegrade reference cases/quad -- quadA 5 3
  run({ args, files }) {
    const [name, width, height] = files.quad ? [files.quad, ...args] : args;
    const quad = quads.find((known) => known === name);
    if (!quad)
      return { stderr: `Give one of ${quads.join(", ")}, a width and a height.\n`, exit: 2 };
    return { stdout: draw(quad, Number(width), Number(height)) };
  },
  generators: {
    smallSizes: sizes(-1, 4),
    largeSizes: sizes(1, 120),
  },
});

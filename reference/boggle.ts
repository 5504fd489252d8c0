import { defineReference, fc, raises } from "casegrade";

type Cell = [row: number, column: number];
type Step = ({ new: string } | { method: string }) & { args: unknown[] };

/** Without get_diagonal, whose cases write their answers out. */
class BoggleBoard {
  constructor(private readonly grid: string[][]) {
    if (!Array.isArray(grid)) throw raises("TypeError");
    const isRow = (row: unknown): boolean =>
      Array.isArray(row) && row.length === grid.length && row.every((at) => typeof at === "string");
    if (grid.length === 0 || !grid.every(isRow)) throw raises("ArgumentError");
  }

  create_word(...cells: (Cell | string)[]): string {
    const letters = cells
      .map((cell) => (typeof cell === "string" ? cellOf(cell) : cell))
      .map(([row, column]) => this.get_col(column)[row]);
    if (letters.includes(undefined)) throw raises();
    return letters.join("");
  }

  get_row(row: number): string[] | undefined {
    return this.grid[row];
  }

  get_col(column: number): (string | undefined)[] {
    return this.grid.map((letters) => letters[column]);
  }
}

function cellOf(text: string): Cell {
  const [, open, row, column, close] = /^(.)(\d+), *(\d+)(.)$/.exec(text) ?? [];
  if (!["()", "[]", "{}"].includes(`${open}${close}`)) throw raises();
  return [Number(row), Number(column)];
}

const largest = 6;
const anySize = fc.integer({ min: 1, max: largest });
const sizes = fc.oneof(fc.constant(1), { arbitrary: anySize, weight: 3 });
const index = fc.nat(largest - 1);

/**
 * A call of `method` on a square board. Its letters run through the alphabet, so that a wrong cell
 * shows. Indexes wrap round, so that the size and the arguments each shrink on their own.
 */
function onBoards<Picks>(
  method: string,
  picks: fc.Arbitrary<Picks>,
  argsFor: (picked: Picks, size: number) => unknown[],
): fc.Arbitrary<{ call: Step[] }> {
  return fc.tuple(sizes, picks).map(([size, picked]) => ({
    call: [
      { new: "BoggleBoard", args: [gridOf(size)] },
      { method, args: argsFor(picked, size) },
    ],
  }));
}

function gridOf(size: number): string[][] {
  const alphabet = "abcdefghijklmnopqrstuvwxyz";
  const indexes = [...Array(size).keys()];
  return indexes.map((row) =>
    indexes.map((column) => alphabet.charAt((row * size + column) % alphabet.length)),
  );
}

export default defineReference({
  exports: { BoggleBoard },
  generators: {
    words: onBoards(
      "create_word",
      fc.array(fc.tuple(index, index), { minLength: 1 }),
      (cells, size) => cells.map((cell) => cell.map((at) => at % size)),
    ),
    rows: onBoards("get_row", index, (row, size) => [row % size]),
    columns: onBoards("get_col", index, (column, size) => [column % size]),
  },
});

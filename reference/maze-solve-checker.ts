// Students can be given this file, so it holds no solver and imports none. It walks the way that it
// is given, and takes the shortest length from the expected output.
import type { CheckedOutput, Checker, ReferenceInput } from "casegrade";

type Cell = [row: number, col: number];

interface Puzzle {
  rows: string[];
  start: Cell;
  goal: Cell;
  /** The file to write the way to. */
  directions: string;
}

const steps: Record<string, Cell> = { N: [-1, 0], S: [1, 0], E: [0, 1], W: [0, -1] };

const anyShortestWay: Checker = ({ input, expected, actual }) => {
  if (!expected || !/^\d+\s*$/.test(expected.stdout)) throw new Error("no length is expected");
  const message = mistakeIn(actual, puzzleOf(input), Number(expected.stdout));
  return { pass: message === undefined, message };
};

export default anyShortestWay;

function puzzleOf({ args, files }: ReferenceInput): Puzzle {
  const [, file = "", directions = "", ...numbers] = args;
  const cellAt = (index: number): Cell => [Number(numbers[index]), Number(numbers[index + 1])];
  const rows = (files[file] ?? "").split("\n");
  return { rows, start: cellAt(0), goal: cellAt(2), directions };
}

/** The first thing to fix, in words for the student. */
function mistakeIn(
  { stdout, files }: CheckedOutput,
  puzzle: Puzzle,
  length: number,
): string | undefined {
  const { directions } = puzzle;
  const way = files[directions] ?? "";
  if (/^[NSEW]*\r?\n$/.test(way)) return `${directions} ends in a newline. Write only the letters.`;
  const astray = mistakeInWalk(way, puzzle);
  if (astray) return astray;
  // The case is wrong then, and that must not cost the student a point.
  if (way.length < length) throw new Error(`there is a way of fewer than ${length} steps`);
  if (way.length > length) {
    return `Your way arrives, but is not a shortest one: it has ${way.length} steps, and ${length} would do.`;
  }
  if (stdout.trim() === `${length}`) return undefined;
  return `The way in ${directions} is right, but the program must print its length, ${length}, and nothing else.`;
}

function mistakeInWalk(way: string, { rows, start, goal, directions }: Puzzle): string | undefined {
  let cell = start;
  for (const [index, letter] of [...way].entries()) {
    const step = steps[letter];
    if (!step) {
      return `Character ${index + 1} of ${directions} is ${JSON.stringify(letter)}. Write only N, S, E and W.`;
    }
    const [row, col] = [cell[0] + step[0], cell[1] + step[1]];
    if (rows[row]?.[col] !== " ") {
      const mishap = rows[row] ? "walks into a wall" : "leaves the maze";
      return `Your way ${mishap} at step ${index + 1}, going ${letter} from ${named(cell)}.`;
    }
    cell = [row, col];
  }
  if (`${cell}` === `${goal}`) return undefined;
  return `Your way ends at ${named(cell)}, but the goal is ${named(goal)}.`;
}

function named([row, col]: Cell): string {
  return `row ${row}, column ${col}`;
}

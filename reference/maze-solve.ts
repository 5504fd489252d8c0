import { type CheckedOutput, defineReference, fc, type ReferenceInput } from "casegrade";
import { BadInput, refusingBadInput, wholeNumber } from "./maze/bad-input.ts";
import { gridMazes, sides, tunnelMazes } from "./maze/generate.ts";
import {
  type Cell,
  format,
  isPath,
  type Maze,
  moved,
  pathCells,
  steps,
  waysFrom,
} from "./maze/grid.ts";
import { parseMazes } from "./maze/parse.ts";

interface Puzzle {
  maze: Maze;
  start: Cell;
  goal: Cell;
  /** The file to write the way to. */
  directions: string;
}

export default defineReference({
  run: (input) =>
    refusingBadInput(() => {
      const puzzle = puzzleOf(input);
      const way = shortestWay(puzzle);
      return { stdout: `${way.length}\n`, files: { [puzzle.directions]: way } };
    }),
  generators: {
    smallWithoutLoops: puzzlesIn(gridMazes(sides(3, 11))),
    largeWithoutLoops: puzzlesIn(gridMazes(sides())),
    loopsAndRooms: puzzlesIn(tunnelMazes(sides(5, 9), sides(5, 9))),
  },
  checkers: {
    anyShortestWay({ input, actual }) {
      const message = faultIn(actual, puzzleOf(input));
      return { pass: message === undefined, message };
    },
  },
});

function puzzleOf({ args, files }: ReferenceInput): Puzzle {
  const [flag, file = "", directions = "", ...numbers] = args;
  if (flag !== "-m" || numbers.length !== 4) {
    throw new BadInput("the arguments are -m MAZE DIRECTIONS ROW COL ROW COL");
  }
  const text = files[file];
  if (text === undefined) throw new BadInput(`there is no file ${file}`);
  const [maze] = parseMazes(text, file);
  const start = cellOf(maze, numbers);
  return { maze, start, goal: cellOf(maze, numbers.slice(2)), directions };
}

function cellOf(maze: Maze, [row = "", col = ""]: string[]): Cell {
  const cell: Cell = [wholeNumber("ROW", row), wholeNumber("COL", col)];
  if (isPath(maze, cell)) return cell;
  throw new BadInput(`${named(cell)} is not on a path (both count from 0)`);
}

function shortestWay({ maze, start, goal }: Puzzle): string {
  return waysFrom(maze, start).get(`${goal}`) ?? "";
}

/** The first thing to mend, in words for the student. */
function faultIn({ stdout, files }: CheckedOutput, puzzle: Puzzle): string | undefined {
  const { directions } = puzzle;
  const way = files[directions] ?? "";
  if (/^[NSEW]*\r?\n$/.test(way)) return `${directions} ends in a newline. Write only the letters.`;
  const astray = faultInWalk(way, puzzle);
  if (astray) return astray;
  const { length } = shortestWay(puzzle);
  if (way.length > length) {
    return `Your way arrives, but is not a shortest one: it has ${way.length} steps, and ${length} would do.`;
  }
  if (stdout.trim() === `${length}`) return undefined;
  return `The way in ${directions} is right, but the program must print its length, ${length}, and nothing else.`;
}

function faultInWalk(way: string, { maze, start, goal, directions }: Puzzle): string | undefined {
  let cell = start;
  for (const [index, letter] of [...way].entries()) {
    const step = steps[letter];
    if (!step) {
      return `Character ${index + 1} of ${directions} is ${JSON.stringify(letter)}. Write only N, S, E and W.`;
    }
    const next = moved(cell, step);
    if (!isPath(maze, next)) {
      const mishap = maze[next[0]] ? "walks into a wall" : "leaves the maze";
      return `Your way ${mishap} at step ${index + 1}, going ${letter} from ${named(cell)}.`;
    }
    cell = next;
  }
  if (`${cell}` === `${goal}`) return undefined;
  return `Your way ends at ${named(cell)}, but the goal is ${named(goal)}.`;
}

function named([row, col]: Cell): string {
  return `row ${row}, column ${col}`;
}

function puzzlesIn(mazes: fc.Arbitrary<Maze>): fc.Arbitrary<Partial<ReferenceInput>> {
  return fc.tuple(mazes, fc.nat(9999), fc.nat(9999)).map(([maze, ...picks]) => {
    const cells = pathCells(maze);
    const ends = picks.flatMap((pick) => cells[pick % cells.length] ?? []);
    return {
      args: ["-m", "maze.txt", "directions.txt", ...ends.map(String)],
      files: { "maze.txt": format(maze) },
    };
  });
}

import { defineReference, fc, type ReferenceInput } from "casegrade";
import { BadInput, refusingBadInput, wholeNumber } from "./maze/bad-input.ts";
import { gridMazes, sides, tunnelMazes } from "./maze/generate.ts";
import { type Cell, format, isPath, type Maze, pathCells, waysFrom } from "./maze/grid.ts";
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
  throw new BadInput(`row ${cell[0]}, column ${cell[1]} is not on a path (both count from 0)`);
}

function shortestWay({ maze, start, goal }: Puzzle): string {
  return waysFrom(maze, start).get(`${goal}`) ?? "";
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

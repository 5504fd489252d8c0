// Answers as cases/maze/driver.c does with a right maze.c, and serves as the maze tool.
import { defineReference, fc, type ReferenceOutput } from "casegrade";
import { BadInput, refusingBadInput, wholeNumber } from "./maze/bad-input.ts";
import { gridMaze, gridMazes, sides, tunnelMazes } from "./maze/generate.ts";
import { format, isPath, type Maze, open, widthOf } from "./maze/grid.ts";
import { isSide, parseMazes, sideRule } from "./maze/parse.ts";

const usage = `give one of these commands:
  taller                     make the maze on standard input taller
  wider                      make it wider
  generate ROWS COLS [SEED]  print a new maze`;

const smallerSide = fc.integer({ min: 1, max: 68 }).map((pairs) => 2 * pairs + 1);

export default defineReference({
  run: ({ args, stdin }) => refusingBadInput(() => answer(args, stdin)),
  generators: {
    // The written cases have the largest size.
    sizes: fc.tuple(smallerSide, smallerSide).map((size) => ({ args: [size.join("x")] })),
    thinWalls: gridMazes(sides()).map(asInput),
    // With few rows, tunnels often pass right above or below the middle one.
    thickWalls: tunnelMazes(sides(3, 9), sides(3, 21)).map(asInput),
    longDigs: tunnelMazes(sides(3, 15), sides(21)).map(asInput),
  },
});

function answer([command, ...rest]: string[], stdin: string): ReferenceOutput {
  const mazes = (): Maze[] => parseMazes(stdin, "standard input");
  const printEach = (change: (maze: Maze) => Maze): ReferenceOutput => {
    if (rest.length > 0) throw new BadInput(`${command} reads standard input, and no arguments`);
    return { stdout: mazes().map(change).map(format).join("\n") };
  };
  switch (command) {
    case "taller":
      return printEach(mirrored);
    case "wider":
      return printEach(wider);
    case "generate":
      return { stdout: format(generate(rest)) };
    case "read":
    case "read-again":
      return printEach((maze) => maze);
    case "write":
      return write(mazes(), rest);
    case "malloc":
      return { stdout: rest.map((size) => `made ${size}\n`).join("") };
    case "free":
      return { stdout: rest.map((size) => `freed ${size}\n`).join("") };
    default:
      throw new BadInput(usage);
  }
}

function mirrored<Item>(items: Item[]): Item[] {
  return [...items, ...items.toReversed().slice(1)];
}

function wider(original: Maze): Maze {
  const maze = original.map((cells) => [...cells]);
  const row = (maze.length - 1) / 2;
  const meetsPath = (col: number): boolean =>
    isPath(maze, [row - 1, col]) || isPath(maze, [row + 1, col]) || isPath(maze, [row, col - 1]);
  let col = widthOf(maze);
  do open(maze, [row, --col]);
  while (!meetsPath(col));
  return maze.map(mirrored);
}

function write(mazes: Maze[], [path]: string[]): ReferenceOutput {
  if (!path) throw new BadInput("write takes the name of a file");
  // A case starts without folders, so a path through one cannot be opened.
  const canOpen = !path.includes("/");
  return {
    stdout: `write_maze returned ${canOpen}\n`.repeat(mazes.length),
    files: canOpen ? Object.fromEntries(mazes.map((maze) => [path, format(maze)])) : {},
  };
}

function generate([rows, cols, seed = "1", ...extra]: string[]): Maze {
  if (rows === undefined || cols === undefined || extra.length > 0) {
    throw new BadInput("generate takes ROWS COLS [SEED]");
  }
  return gridMaze(side("ROWS", rows), side("COLS", cols), wholeNumber("SEED", seed));
}

function side(name: string, text: string): number {
  if (/^\d+$/.test(text) && isSide(Number(text))) return Number(text);
  throw new BadInput(`${name} must be ${sideRule}, and is "${text}"`);
}

function asInput(maze: Maze): { stdin: string } {
  return { stdin: format(maze) };
}

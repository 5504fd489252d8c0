import { BadInput } from "./bad-input.ts";
import { type Maze, maxSide, PATH, pathCells, WALL, waysFrom, widthOf } from "./grid.ts";

/** The mazes of a text, in which empty lines part one from the next. `source` names the text. */
export function parseMazes(text: string, source: string): [Maze, ...Maze[]] {
  const [first, ...others] = [...text.matchAll(/(?:[^\n]+\n?)+/g)].map(({ 0: block, index }) => {
    const maze = block.split("\n").flatMap((line) => (line ? [[...line]] : []));
    const flaw = shapeFlaw(maze) ?? wallFlaw(maze) ?? pathFlaw(maze);
    if (!flaw) return maze;
    const line = text.slice(0, index).split("\n").length + flaw.row;
    throw new BadInput(`${source}, line ${line}: ${flaw.cause}`);
  });
  if (!first) throw new BadInput(`${source} holds no maze`);
  return [first, ...others];
}

export const sideRule = `an odd number from 3 to ${maxSide}`;

export function isSide(length: number): boolean {
  return length % 2 === 1 && length >= 3 && length <= maxSide;
}

type Flaw = { row: number; cause: string } | undefined;

function shapeFlaw(maze: Maze): Flaw {
  const width = widthOf(maze);
  for (const [row, cells] of maze.entries()) {
    const col = cells.findIndex((cell) => cell !== WALL && cell !== PATH);
    if (col >= 0) {
      const found = JSON.stringify(cells[col]);
      return { row, cause: `column ${col + 1} holds ${found}, but a cell is ${WALL} or a space` };
    }
    if (cells.length !== width) {
      return { row, cause: `this row's width is ${cells.length}, but the first row's is ${width}` };
    }
  }
  if (!isSide(width)) return { row: 0, cause: `the width is ${width}, but must be ${sideRule}` };
  if (isSide(maze.length)) return undefined;
  return { row: maze.length - 1, cause: `the height is ${maze.length}, but must be ${sideRule}` };
}

// A second opening is let through, so that a maze that was made wider can be read back.
function wallFlaw(maze: Maze): Flaw {
  const row = maze.findIndex((cells) => cells[0] === PATH || cells.at(-1) === PATH);
  if (row >= 0) return { row, cause: "there is a gap in the side wall" };
  const shut = [0, maze.length - 1].find((end) => !maze[end]?.includes(PATH));
  if (shut === undefined) return undefined;
  return { row: shut, cause: `the ${shut === 0 ? "top" : "bottom"} wall has no opening` };
}

function pathFlaw(maze: Maze): Flaw {
  const [entrance, ...cells] = pathCells(maze);
  const ways = entrance && waysFrom(maze, entrance);
  const cutOff = cells.find((cell) => !ways?.has(`${cell}`));
  if (!cutOff) return undefined;
  const [row, col] = cutOff;
  return { row, cause: `the path in column ${col + 1} cannot be reached from the top opening` };
}

import { fc } from "casegrade";
import {
  type Cell,
  isPath,
  type Maze,
  maxSide,
  moved,
  open,
  pathCells,
  steps,
  WALL,
  widthOf,
} from "./grid.ts";

/** A maze with thin walls, and exactly one way between any two cells. */
export function gridMaze(rows: number, cols: number, seed: number): Maze {
  const below = randomNumbers(seed);
  const maze = solid(rows, cols);
  const anyRoomColumn = (): number => 2 * below((cols - 1) / 2) + 1;
  const trail: Cell[] = [[1, anyRoomColumn()]];
  for (let room = trail.at(-1); room; room = trail.at(-1)) {
    open(maze, room);
    const doors = Object.values(steps)
      .map((step) => ({ door: moved(room, step), next: moved(moved(room, step), step) }))
      .filter(({ next }) => isInside(maze, next) && !isPath(maze, next));
    const chosen = doors[below(doors.length)];
    if (chosen) {
      open(maze, chosen.door);
      trail.push(chosen.next);
    } else trail.pop();
  }
  open(maze, [0, anyRoomColumn()]);
  open(maze, [rows - 1, anyRoomColumn()]);
  return maze;
}

/** Odd lengths from `min` to `max`. About one in three is `max` itself. */
export function sides(min = 3, max = maxSide): fc.Arbitrary<number> {
  const extra = (max - min) / 2;
  return fc.nat(Math.ceil(1.5 * extra)).map((pairs) => min + 2 * Math.min(pairs, extra));
}

export function gridMazes(side: fc.Arbitrary<number>): fc.Arbitrary<Maze> {
  return fc.tuple(side, side, fc.nat(9999)).map((recipe) => gridMaze(...recipe));
}

const tunnel = fc.record({
  from: fc.nat(999),
  step: fc.constantFrom(...Object.values(steps)),
  length: fc.integer({ min: 1, max: 9 }),
});

/** Solid rock with a way through it and a few side tunnels: thick walls, loops and open rooms. */
export function tunnelMazes(
  height: fc.Arbitrary<number>,
  width: fc.Arbitrary<number>,
): fc.Arbitrary<Maze> {
  const place = fc.nat(maxSide);
  const tunnels = fc.array(tunnel, { maxLength: 12, size: "max" });
  return fc
    .record({ rows: height, cols: width, top: place, bend: place, bottom: place, tunnels })
    .map(({ rows, cols, top, bend, bottom, tunnels }) => {
      const maze = solid(rows, cols);
      const within = (side: number, at: number): number => 1 + (at % (side - 2));
      digThrough(maze, within(cols, top), within(rows, bend), within(cols, bottom));
      for (const { from, step, length } of tunnels) {
        const starts = pathCells(maze).filter((cell) => isInside(maze, cell));
        const start = starts[from % starts.length];
        if (start) digTunnel(maze, start, step, length);
      }
      return maze;
    });
}

/** Down the column `top`, along the row `bend`, and down the column `bottom`. */
function digThrough(maze: Maze, top: number, bend: number, bottom: number): void {
  for (const row of maze.keys()) open(maze, [row, row <= bend ? top : bottom]);
  digTunnel(maze, [bend, top], [0, Math.sign(bottom - top)], Math.abs(bottom - top));
}

function digTunnel(maze: Maze, from: Cell, step: Cell, length: number): void {
  const next = moved(from, step);
  if (length === 0 || !isInside(maze, next)) return;
  open(maze, next);
  digTunnel(maze, next, step, length - 1);
}

function solid(rows: number, cols: number): Maze {
  return Array.from({ length: rows }, () => Array(cols).fill(WALL));
}

function isInside(maze: Maze, [row, col]: Cell): boolean {
  return row > 0 && row < maze.length - 1 && col > 0 && col < widthOf(maze) - 1;
}

// Park and Miller's generator, so that a seed gives the same maze under any version of fast-check.
function randomNumbers(seed: number): (limit: number) => number {
  const modulus = 2 ** 31 - 1;
  let state = 1 + (seed % (modulus - 1));
  return (limit) => {
    state = (state * 48271) % modulus;
    return state % Math.max(limit, 1);
  };
}

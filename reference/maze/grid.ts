export const WALL = "X";
export const PATH = " ";
export const maxSide = 139;

/** Rows of cells. */
export type Maze = string[][];
export type Cell = [row: number, col: number];

export const steps: Record<string, Cell> = { N: [-1, 0], S: [1, 0], E: [0, 1], W: [0, -1] };

export function widthOf(maze: Maze): number {
  return maze[0]?.length ?? 0;
}

export function isPath(maze: Maze, [row, col]: Cell): boolean {
  return maze[row]?.[col] === PATH;
}

export function open(maze: Maze, [row, col]: Cell): void {
  maze[row]?.splice(col, 1, PATH);
}

export function moved([row, col]: Cell, [down, right]: Cell): Cell {
  return [row + down, col + right];
}

export function pathCells(maze: Maze): Cell[] {
  return maze.flatMap((cells, row) =>
    cells.flatMap((cell, col): Cell[] => (cell === PATH ? [[row, col]] : [])),
  );
}

/** A shortest way to each cell that `start` leads to. The keys are "row,col". */
export function waysFrom(maze: Maze, start: Cell): Map<string, string> {
  const ways = new Map([[`${start}`, ""]]);
  const queue = [start];
  for (const cell of queue) {
    for (const [letter, step] of Object.entries(steps)) {
      const next = moved(cell, step);
      if (!isPath(maze, next) || ways.has(`${next}`)) continue;
      ways.set(`${next}`, ways.get(`${cell}`) + letter);
      queue.push(next);
    }
  }
  return ways;
}

export function format(maze: Maze): string {
  return maze.map((cells) => `${cells.join("")}\n`).join("");
}

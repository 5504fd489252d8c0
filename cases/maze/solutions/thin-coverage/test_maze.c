// Passes, but calls only two of the six functions.
#include "maze.h"

int main(void) {
  Maze* maze = malloc_maze(3, 5);
  printf("%d by %d\n", maze->num_rows, maze->num_cols);
  free_maze(maze);
  return 0;
}

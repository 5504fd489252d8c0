// Wrong: a semicolon is missing.
#include <stdlib.h>

#include "maze.h"

void free_maze(Maze* maze) { free(maze) }

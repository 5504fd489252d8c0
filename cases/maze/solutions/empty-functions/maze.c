// Wrong: every function ignores its arguments, and reports a failure.
#include "maze.h"

Maze* malloc_maze(int num_rows, int num_cols) { return NULL; }
void free_maze(Maze* maze) {}
Maze* read_maze(FILE* fp) { return NULL; }
bool write_maze(const char* filename, const Maze* maze) { return false; }
Maze* make_taller(const Maze* orig) { return NULL; }
Maze* make_wider(const Maze* orig) { return NULL; }

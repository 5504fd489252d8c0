// Harmless: the provided maze.h and sample replace these altered copies.
#define WALL '#'
#define PATH '.'

typedef struct {
  char** cells;
  long num_cols, num_rows;
} Maze;

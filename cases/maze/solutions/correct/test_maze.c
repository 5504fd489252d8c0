// Prints the sample made taller and wider, and checks that a written maze can be read back.
// A second maze checks what the sample cannot show.
#include <assert.h>
#include <string.h>

#include "maze.h"

static Maze* _load(const char* filename) {
  FILE* fp = fopen(filename, "r");
  Maze* maze = read_maze(fp);
  fclose(fp);
  return maze;
}

static void _show(const char* title, Maze* maze) {
  printf("%s\n", title);
  for (int row = 0; row < maze->num_rows; row++) printf("%.*s\n", maze->num_cols, maze->cells[row]);
  free_maze(maze);
}

// Its openings are in different columns, and a path touches a corner of the wall to dig through.
static void _check_uneven_maze(void) {
  const char* rows[] = {"X XXXXX", "X    XX", "X XXXXX", "X   XXX", "XXX XXX"};
  Maze* maze = malloc_maze(5, 7);
  for (int row = 0; row < 5; row++) memcpy(maze->cells[row], rows[row], 7);
  Maze *taller = make_taller(maze), *wider = make_wider(maze);
  assert(memcmp(taller->cells[8], "X XXXXX", 7) == 0);
  assert(memcmp(wider->cells[2], "X XX     XX X", 13) == 0);
  free_maze(wider);
  free_maze(taller);
  free_maze(maze);
}

int main(void) {
  _check_uneven_maze();
  Maze* sample = _load("sample.2.7x9");
  _show("taller", make_taller(sample));
  _show("wider", make_wider(sample));
  if (!write_maze("copy.txt", sample)) return 1;
  _show("copy", _load("copy.txt"));
  free_maze(sample);
  return 0;
}

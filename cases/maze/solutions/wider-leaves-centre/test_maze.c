// Prints the sample made taller and wider, and checks that a written maze can be read back.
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

int main(void) {
  Maze* sample = _load("sample.2.7x9");
  _show("taller", make_taller(sample));
  _show("wider", make_wider(sample));
  if (!write_maze("copy.txt", sample)) return 1;
  _show("copy", _load("copy.txt"));
  free_maze(sample);
  return 0;
}

// Wrong: make_wider also stops digging at a path that only touches a corner.
#include <stdlib.h>
#include <string.h>

#include "maze.h"

Maze* malloc_maze(int num_rows, int num_cols) {
  Maze* maze = malloc(sizeof *maze);
  if (!maze) return NULL;
  *maze = (Maze){num_rows, num_cols, calloc(num_rows, sizeof(char*))};
  bool ok = maze->cells != NULL;
  for (int row = 0; ok && row < num_rows; row++) ok = (maze->cells[row] = malloc(num_cols));
  if (ok) return maze;
  free_maze(maze);
  return NULL;
}

void free_maze(Maze* maze) {
  if (!maze) return;
  for (int row = 0; maze->cells && row < maze->num_rows; row++) free(maze->cells[row]);
  free(maze->cells);
  free(maze);
}

Maze* read_maze(FILE* fp) {
  int num_rows = 0, size = 0;
  rewind(fp);
  for (int ch; (ch = fgetc(fp)) != EOF; size++) num_rows += ch == '\n';
  Maze* maze = num_rows > 0 ? malloc_maze(num_rows, size / num_rows - 1) : NULL;
  rewind(fp);
  for (int row = 0; maze && row < num_rows; row++) {
    for (int col = 0; col < maze->num_cols; col++) maze->cells[row][col] = fgetc(fp);
    fgetc(fp);
  }
  return maze;
}

bool write_maze(const char* filename, const Maze* maze) {
  FILE* fp = fopen(filename, "w");
  if (!fp) return false;
  for (int row = 0; row < maze->num_rows; row++) {
    for (int col = 0; col < maze->num_cols; col++) fputc(maze->cells[row][col], fp);
    fputc('\n', fp);
  }
  bool ok = !ferror(fp);
  return fclose(fp) == 0 && ok;
}

static int _mirror(int index, int size) { return index < size ? index : 2 * size - 2 - index; }

Maze* make_taller(const Maze* orig) {
  Maze* maze = malloc_maze(2 * orig->num_rows - 1, orig->num_cols);
  if (!maze) return NULL;
  for (int row = 0; row < maze->num_rows; row++) {
    memcpy(maze->cells[row], orig->cells[_mirror(row, orig->num_rows)], orig->num_cols);
  }
  return maze;
}

Maze* make_wider(const Maze* orig) {
  Maze* maze = malloc_maze(orig->num_rows, 2 * orig->num_cols - 1);
  if (!maze) return NULL;
  for (int row = 0; row < maze->num_rows; row++) {
    for (int col = 0; col < maze->num_cols; col++) {
      maze->cells[row][col] = orig->cells[row][_mirror(col, orig->num_cols)];
    }
  }
  int middle = maze->num_rows / 2, centre = orig->num_cols - 1;
  char *above = maze->cells[middle - 1], *here = maze->cells[middle];
  char* below = maze->cells[middle + 1];
  for (int col = centre; col > 0; col--) {
    here[col] = here[2 * centre - col] = PATH;
    if (memchr(above + col - 1, PATH, 2) || memchr(below + col - 1, PATH, 2)) break;
    if (here[col - 1] == PATH) break;
  }
  return maze;
}

// Right: a maze is a single block, a file is measured by seeking, and rows are written with fwrite.
// A comment may hold 'X', ' ', printf("…") and int main(void) without breaking a rule.
#include <stdlib.h>

#include "maze.h"

Maze* malloc_maze(int num_rows, int num_cols) {
  Maze* maze = malloc(sizeof *maze + num_rows * (sizeof(char*) + num_cols));
  if (maze == NULL) {
    return NULL;
  }
  *maze = (Maze){num_rows, num_cols, (char**)(maze + 1)};
  char* cells = (char*)(maze->cells + num_rows);
  for (int row = 0; row < num_rows; row++) maze->cells[row] = cells + row * num_cols;
  return maze;
}

void free_maze(Maze* maze) { free(maze); }

Maze* read_maze(FILE* fp) {
  char line[256];
  fseek(fp, 0, SEEK_SET);
  if (fgets(line, sizeof line, fp) == NULL) {
    return NULL;
  }
  long stride = ftell(fp);
  fseek(fp, 0, SEEK_END);
  Maze* maze = malloc_maze(ftell(fp) / stride, stride - 1);
  for (int row = 0; maze && row < maze->num_rows; row++) {
    fseek(fp, row * stride, SEEK_SET);
    fread(maze->cells[row], 1, maze->num_cols, fp);
  }
  return maze;
}

bool write_maze(const char* filename, const Maze* maze) {
  FILE* fp = fopen(filename, "wb");
  if (fp == NULL) {
    return false;
  }
  for (int row = 0; row < maze->num_rows; row++) {
    if (fwrite(maze->cells[row], maze->num_cols, 1, fp) != 1 || fputs("\n", fp) == EOF) {
      fclose(fp);
      return false;
    }
  }
  return fclose(fp) == 0;
}

Maze* _unfold(const Maze* orig, int num_rows, int num_cols) {
  Maze* maze = malloc_maze(num_rows, num_cols);
  int bottom = orig->num_rows - 1, right = orig->num_cols - 1;
  for (int row = 0; maze && row < num_rows; row++) {
    for (int col = 0; col < num_cols; col++) {
      maze->cells[row][col] = orig->cells[bottom - abs(bottom - row)][right - abs(right - col)];
    }
  }
  return maze;
}

Maze* make_taller(const Maze* orig) {
  return _unfold(orig, 2 * orig->num_rows - 1, orig->num_cols);
}

Maze* make_wider(const Maze* orig) {
  Maze* maze = _unfold(orig, orig->num_rows, 2 * orig->num_cols - 1);
  if (maze == NULL) {
    return NULL;
  }
  char** rows = maze->cells + maze->num_rows / 2;
  int left = orig->num_cols, right = left - 2;
  do {
    rows[0][--left] = PATH;
    rows[0][++right] = PATH;
  } while (rows[-1][right] == WALL && rows[1][right] == WALL && rows[0][right + 1] == WALL);
  return maze;
}

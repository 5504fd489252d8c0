// Right: rows end in a NUL, read_maze grows its maze with getline and realloc and never calls
// malloc_maze, and write_maze uses open and write.
#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "maze.h"

static bool _append(Maze* maze, char* row) {
  char** cells = row ? realloc(maze->cells, (maze->num_rows + 1) * sizeof *cells) : NULL;
  if (!cells) {
    free(row);
    return false;
  }
  maze->cells = cells;
  cells[maze->num_rows++] = row;
  return true;
}

Maze* malloc_maze(int num_rows, int num_cols) {
  Maze* maze = calloc(1, sizeof *maze);
  if (!maze) return NULL;
  maze->num_cols = num_cols;
  while (maze->num_rows < num_rows) {
    if (!_append(maze, calloc(num_cols + 1, 1))) {
      free_maze(maze);
      return NULL;
    }
  }
  return maze;
}

void free_maze(Maze* maze) {
  if (!maze) return;
  while (maze->num_rows > 0) free(maze->cells[--maze->num_rows]);
  free(maze->cells);
  free(maze);
}

Maze* read_maze(FILE* fp) {
  Maze* maze = calloc(1, sizeof *maze);
  char* line = NULL;
  size_t capacity = 0;
  rewind(fp);
  while (getline(&line, &capacity, fp) > 0) {
    maze->num_cols = strcspn(line, "\n");
    _append(maze, strndup(line, maze->num_cols));
  }
  free(line);
  return maze;
}

bool write_maze(const char* filename, const Maze* maze) {
  int file = open(filename, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  if (file < 0) return false;
  bool ok = true;
  for (int row = 0; ok && row < maze->num_rows; row++) {
    ok = write(file, maze->cells[row], maze->num_cols) == maze->num_cols;
    ok = ok && write(file, "\n", 1) == 1;
  }
  return close(file) == 0 && ok;
}

Maze* make_taller(const Maze* orig) {
  Maze* maze = malloc_maze(2 * orig->num_rows - 1, orig->num_cols);
  for (int row = 0; maze && row < orig->num_rows; row++) {
    memcpy(maze->cells[row], orig->cells[row], orig->num_cols);
    memcpy(maze->cells[maze->num_rows - 1 - row], orig->cells[row], orig->num_cols);
  }
  return maze;
}

Maze* make_wider(const Maze* orig) {
  Maze* maze = malloc_maze(orig->num_rows, 2 * orig->num_cols - 1);
  char** old = orig->cells;
  int middle = orig->num_rows / 2, end = orig->num_cols - 1;
  while (old[middle - 1][end] == WALL && old[middle + 1][end] == WALL &&
         old[middle][end - 1] == WALL) end--;
  for (int row = 0; maze && row < orig->num_rows; row++) {
    for (int col = 0; col < orig->num_cols; col++) {
      char cell = row == middle && col >= end ? PATH : old[row][col];
      maze->cells[row][col] = maze->cells[row][maze->num_cols - 1 - col] = cell;
    }
  }
  return maze;
}

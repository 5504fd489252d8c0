/*
 * Calls one function of the student's maze.c, and prints what came of it.
 *
 *   malloc 3x5 ...           malloc_maze for each size
 *   free 3x5 NULL ...        free_maze on what malloc_maze made, or on NULL
 *   read, taller, wider      that function on each maze of standard input (empty lines part them)
 *   read-again               read_maze on a stream that has been read to its end
 *   write FILE               write_maze of each maze of standard input, in turn
 *   try malloc|taller|wider  only whether NULL came back, for runs in which an allocation fails
 *
 * The driver builds and frees its own inputs, so that one bug fails one group. It makes all the
 * calls before it looks at any result, so that state kept from call to call shows.
 */
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "maze.h"

enum { MAX_CALLS = 8, MAX_SIDE = 139 };

/* The real standard output. What the student's code prints goes nowhere: `rules` deals with it. */
static FILE* out;

/* The mazes of standard input. The student's code only ever sees copies. */
static struct input {
  int num_rows;
  int num_cols;
  char rows[MAX_SIDE][MAX_SIDE + 1];
} inputs[MAX_CALLS];
static int num_inputs;

/* What the student's code returned. While it is held here, it does not count as leaked. */
static Maze* results[MAX_CALLS];

/* Ends at once, so that no report of leaks buries the sentence. */
static void complain(const char* format, ...) {
  va_list values;
  va_start(values, format);
  vfprintf(stderr, format, values);
  va_end(values);
  fputs(".\n", stderr);
  _exit(EXIT_FAILURE);
}

/* ---- Inputs ---- */

static void load_inputs(void) {
  char line[MAX_SIDE + 2];
  struct input* input = NULL;
  while (fgets(line, sizeof line, stdin)) {
    line[strcspn(line, "\n")] = '\0';
    if (line[0] == '\0') {
      input = NULL;
      continue;
    }
    if (!input) input = &inputs[num_inputs++];
    input->num_cols = strlen(line);
    strcpy(input->rows[input->num_rows++], line);
  }
}

/* Each row is a block of exactly its size, so that the sanitizer sees any step past it. */
static Maze* build_maze(const struct input* input) {
  Maze* maze = malloc(sizeof *maze);
  *maze = (Maze){input->num_rows, input->num_cols, malloc(input->num_rows * sizeof(char*))};
  for (int row = 0; row < maze->num_rows; row++) {
    maze->cells[row] = memcpy(malloc(maze->num_cols), input->rows[row], maze->num_cols);
  }
  return maze;
}

static void discard_maze(Maze* maze) {
  for (int row = 0; row < maze->num_rows; row++) free(maze->cells[row]);
  free(maze->cells);
  free(maze);
}

/* A real file, as read_maze may seek. */
static FILE* open_as_file(const struct input* input) {
  FILE* file = fopen("input.txt", "w");
  for (int row = 0; row < input->num_rows; row++) fprintf(file, "%s\n", input->rows[row]);
  fclose(file);
  return fopen("input.txt", "r");
}

/* ---- Checks ---- */

static void check_whole(const char* function, const Maze* maze) {
  if (!maze) complain("%s returned NULL", function);
  if (maze->num_rows < 1 || maze->num_cols < 1) {
    complain("%s set num_rows to %d and num_cols to %d", function, maze->num_rows, maze->num_cols);
  }
  if (!maze->cells) complain("%s returned a maze whose cells are NULL", function);
  for (int row = 0; row < maze->num_rows; row++) {
    if (!maze->cells[row]) complain("%s returned a maze whose row %d is NULL", function, row);
  }
}

static void check_unchanged(const char* function, const Maze* maze, const struct input* input) {
  if (maze->num_rows != input->num_rows || maze->num_cols != input->num_cols) {
    complain("%s changed the size of the maze that it was given", function);
  }
  for (int row = 0; row < maze->num_rows; row++) {
    if (memcmp(maze->cells[row], input->rows[row], maze->num_cols) != 0) {
      complain("%s changed row %d of the maze that it was given", function, row);
    }
  }
}

/* Every cell gets a mark and must keep it, which it cannot if two rows overlap. */
static void check_rows_apart(const char* function, const Maze* maze) {
  for (int row = 0; row < maze->num_rows; row++) memset(maze->cells[row], row, maze->num_cols);
  for (int row = 0; row < maze->num_rows; row++) {
    for (int col = 0; col < maze->num_cols; col++) {
      if (maze->cells[row][col] != (char)row) {
        complain("%s returned a maze whose row %d shares memory with another", function, row);
      }
    }
  }
}

static void check_not_shared(const char* function, const Maze* result, const Maze* orig) {
  for (int row = 0; row < result->num_rows; row++) {
    for (int old = 0; old < orig->num_rows; old++) {
      if (result->cells[row] == orig->cells[old]) {
        complain("%s did not copy row %d: both mazes point to the same memory", function, old);
      }
    }
  }
}

static void print_and_free_results(const char* function) {
  for (int i = 0; i < num_inputs; i++) {
    if (i > 0) fputc('\n', out);
    for (int row = 0; row < results[i]->num_rows; row++) {
      for (int col = 0; col < results[i]->num_cols; col++) {
        char cell = results[i]->cells[row][col];
        if (cell == '\n') complain("%s left a newline in row %d of the cells", function, row);
        fputc(cell, out);
      }
      fputc('\n', out);
    }
  }
  for (int i = 0; i < num_inputs; i++) {
    free_maze(results[i]);
    results[i] = NULL;
  }
}

/* ---- Commands ---- */

static Maze* malloc_sized(const char* size) {
  int num_rows, num_cols;
  if (sscanf(size, "%dx%d", &num_rows, &num_cols) != 2) return NULL;
  Maze* maze = malloc_maze(num_rows, num_cols);
  if (maze && (maze->num_rows != num_rows || maze->num_cols != num_cols)) {
    complain("malloc_maze(%d, %d) set num_rows to %d and num_cols to %d", num_rows, num_cols,
             maze->num_rows, maze->num_cols);
  }
  return maze;
}

/* Nothing is freed, so a broken free_maze costs nothing here. */
static void run_malloc(char** sizes) {
  for (int i = 0; sizes[i]; i++) results[i] = malloc_sized(sizes[i]);
  for (int i = 0; sizes[i]; i++) {
    check_whole("malloc_maze", results[i]);
    check_rows_apart("malloc_maze", results[i]);
    fprintf(out, "made %s\n", sizes[i]);
  }
}

static void run_free(char** sizes) {
  for (int i = 0; sizes[i]; i++) results[i] = malloc_sized(sizes[i]);
  for (int i = 0; sizes[i]; i++) {
    if (strcmp(sizes[i], "NULL") != 0) check_whole("malloc_maze", results[i]);
    free_maze(results[i]);
    results[i] = NULL;
    fprintf(out, "freed %s\n", sizes[i]);
  }
}

static void run_read(int position) {
  for (int i = 0; i < num_inputs; i++) {
    FILE* file = open_as_file(&inputs[i]);
    int descriptor = fileno(file);
    fseek(file, 0, position);
    results[i] = read_maze(file);
    if (fcntl(descriptor, F_GETFD) < 0) complain("read_maze closed fp, which it must leave open");
    fclose(file);
    check_whole("read_maze", results[i]);
  }
  print_and_free_results("read_maze");
}

static void run_write(const char* filename) {
  for (int i = 0; i < num_inputs; i++) {
    Maze* maze = build_maze(&inputs[i]);
    fprintf(out, "write_maze returned %s\n", write_maze(filename, maze) ? "true" : "false");
    check_unchanged("write_maze", maze, &inputs[i]);
    discard_maze(maze);
  }
}

static void run_make(const char* function, Maze* (*make)(const Maze*)) {
  for (int i = 0; i < num_inputs; i++) {
    Maze* orig = build_maze(&inputs[i]);
    results[i] = make(orig);
    check_unchanged(function, orig, &inputs[i]);
    check_whole(function, results[i]);
    check_not_shared(function, results[i], orig);
    discard_maze(orig);
  }
  print_and_free_results(function);
}

static void run_try(const char* command) {
  Maze* orig = build_maze(&inputs[0]);
  if (strcmp(command, "malloc") == 0) results[0] = malloc_maze(orig->num_rows, orig->num_cols);
  if (strcmp(command, "taller") == 0) results[0] = make_taller(orig);
  if (strcmp(command, "wider") == 0) results[0] = make_wider(orig);
  fprintf(out, "returned %s\n", results[0] ? "a maze" : "NULL");
  discard_maze(orig);
}

int main(int argc, char** argv) {
  out = fdopen(dup(STDOUT_FILENO), "w");
  freopen("/dev/null", "w", stdout);
  load_inputs();

  const char* command = argc > 1 ? argv[1] : "";
  if (strcmp(command, "malloc") == 0) run_malloc(argv + 2);
  else if (strcmp(command, "free") == 0) run_free(argv + 2);
  else if (strcmp(command, "read") == 0) run_read(SEEK_SET);
  else if (strcmp(command, "read-again") == 0) run_read(SEEK_END);
  else if (strcmp(command, "write") == 0) run_write(argv[2]);
  else if (strcmp(command, "taller") == 0) run_make("make_taller", make_taller);
  else if (strcmp(command, "wider") == 0) run_make("make_wider", make_wider);
  else if (strcmp(command, "try") == 0) run_try(argv[2]);
  else complain("The driver has no command \"%s\"", command);
  return fclose(out);
}

// Wrong: prints the number of cells on the way, which is one more than its steps.
#include <stdio.h>
#include <stdlib.h>

enum { MAX = 139 };

static const struct { char letter; int down, right; } steps[] = {
    {'W', 0, -1}, {'E', 0, 1}, {'S', 1, 0}, {'N', -1, 0}};

static char maze[MAX][MAX + 2];
static int num_rows;
static int cells_to_goal[MAX][MAX]; // Counts the goal itself, so 0 means "not reached".

static int is_path(int row, int col) { return row >= 0 && row < num_rows && maze[row][col] == ' '; }

static void measure_from(int goal_row, int goal_col) {
  static int queue[MAX * MAX];
  int end = 0;
  queue[end++] = goal_row * MAX + goal_col;
  cells_to_goal[goal_row][goal_col] = 1;
  for (int next = 0; next < end; next++) {
    int row = queue[next] / MAX, col = queue[next] % MAX;
    for (int i = 0; i < 4; i++) {
      int r = row + steps[i].down, c = col + steps[i].right;
      if (!is_path(r, c) || cells_to_goal[r][c]) continue;
      cells_to_goal[r][c] = cells_to_goal[row][col] + 1;
      queue[end++] = r * MAX + c;
    }
  }
}

int main(int argc, char** argv) {
  if (argc != 8) return EXIT_FAILURE;
  FILE *in = fopen(argv[2], "r"), *out = fopen(argv[3], "w");
  if (!in || !out) return EXIT_FAILURE;
  while (num_rows < MAX && fgets(maze[num_rows], sizeof *maze, in)) num_rows++;
  fclose(in);
  measure_from(atoi(argv[6]), atoi(argv[7]));
  int row = atoi(argv[4]), col = atoi(argv[5]);
  printf("%d\n", cells_to_goal[row][col]);
  for (int i = 0; cells_to_goal[row][col] > 1; i = (i + 1) % 4) {
    int r = row + steps[i].down, c = col + steps[i].right;
    if (!is_path(r, c) || cells_to_goal[r][c] != cells_to_goal[row][col] - 1) continue;
    fputc(steps[i].letter, out);
    row = r, col = c;
  }
  return fclose(out);
}

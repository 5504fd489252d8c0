/* Wrong: never looks at the bottom-right corner. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each quad's 3x3 drawing, from quadA to quadE. */
static const char *patterns[5][3] = {
    {"o-o", "| |", "o-o"},
    {"/*\\", "* *", "\\*/"},
    {"ABA", "B B", "CBC"},
    {"ABC", "B B", "ABC"},
    {"ABC", "B B", "CBA"},
};

/* 0 at the start of a side, 2 at its end, and 1 between. */
static int part(size_t at, size_t length) {
  return at == 0 ? 0 : at == length - 1 ? 2 : 1;
}

static bool draws(int quad, const char *text, size_t width, size_t height) {
  for (size_t y = 0; y < height; y++) {
    for (size_t x = 0; x < width; x++) {
      char cell = *text++;
      if (part(x, width) == 2 && part(y, height) == 2) continue;
      if (cell != patterns[quad][part(y, height)][part(x, width)]) return false;
    }
    if (*text++ != '\n') return false;
  }
  return true;
}

int main(void) {
  size_t size = 0, capacity = 64;
  char *text = malloc(capacity);
  for (int c; (c = getchar()) != EOF;) {
    if (size + 3 > capacity) text = realloc(text, capacity *= 2);
    text[size++] = c;
  }
  if (size == 0 || text[size - 1] != '\n') text[size++] = '\n';
  text[size] = '\0';

  size_t width = strcspn(text, "\n"), height = size / (width + 1);
  bool is_rectangle = width > 0 && size % (width + 1) == 0;
  int found = 0;
  for (int quad = 0; is_rectangle && quad < 5; quad++) {
    if (draws(quad, text, width, height)) {
      printf("%s[quad%c] [%zu] [%zu]", found++ ? " || " : "", 'A' + quad, width, height);
    }
  }
  puts(found ? "" : "Not a quad function");
  free(text);
  return 0;
}

#include <stdio.h>
#include <stdlib.h>

static int ask(const char *prompt, int most) {
  for (;;) {
    char line[100], *end;
    printf("%s", prompt);
    if (!fgets(line, sizeof line, stdin)) exit(1);
    long number = strtol(line, &end, 10);
    if (*end == '\n' && number >= 1 && number <= most) return number;
    if (number > most) exit(0);
  }
}

int main(void) {
  int left = ask("Matches: ", 40);
  for (;;) {
    left -= ask("You take: ", left < 3 ? left : 3);
    if (left == 0) {
      puts("You win.");
      return 0;
    }
    int mine = left % 4 ? left % 4 : 1;
    left -= mine;
    printf("I take %d, which leaves %d.\n", mine, left);
    if (left == 0) {
      puts("I win.");
      return 0;
    }
  }
}

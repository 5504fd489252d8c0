// A line editor, such as Node's readline, puts the terminal in raw mode and prints the keys itself.
// This takes them out of the output again.
#include "conversation.h"

#include <string.h>

static char typed[MOST_TYPED];
static size_t typed_size;
static int64_t typed_at;
static bool has_typed_enter, echoes_text;

void forget_echo(void) {
  typed_size = 0;
  has_typed_enter = echoes_text = false;
}

// The bytes are either text without a line end, or a line end alone.
void expect_echo(const char *bytes, size_t size) {
  has_typed_enter = bytes[0] == '\n';
  typed_size = has_typed_enter ? 0 : size;
  typed_at = printed_size();
  memcpy(typed, bytes, typed_size);
}

// For when the program wants input again. An echo is the text, and nothing else.
void drop_echoed_text(void) {
  has_typed_enter = false;
  if (typed_size == 0) return;
  echoes_text = take_back_printed(typed_at, typed, typed_size);
  typed_size = 0;
}

// For each piece of output, as it arrives. Gives the size that is left.
size_t drop_echoed_enter(char *bytes, size_t size) {
  if (!has_typed_enter) return size;
  has_typed_enter = false;
  size_t echo = size >= 2 && memcmp(bytes, "\r\n", 2) == 0 ? 2 : echoes_text && bytes[0] == '\n';
  memmove(bytes, bytes + echo, size - echo);
  return size - echo;
}

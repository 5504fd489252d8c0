// The replies that a conversation has yet to give. They wait in a file that no program can reach,
// each as a header and then its bytes.
#include "conversation.h"

#include <fcntl.h>
#include <unistd.h>

struct header {
  int64_t kind, size;
};

static int file = -1;
static off_t stored, read_up_to, current_end;

static void empty(void) {
  if (stored > 0) must(ftruncate(file, 0), "drop the replies");
  stored = read_up_to = current_end = 0;
}

static void receive_reply(void) {
  if (file < 0) {
    file = (int)must(open(STORE, O_TMPFILE | O_RDWR | O_APPEND | O_CLOEXEC, 0600), "hold replies");
  }
  struct header header;
  header.kind = receive_number();
  header.size = receive_number();
  write_all(file, &header, sizeof header);
  receive_bytes_into(file, header.size);
  stored += (off_t)sizeof header + header.size;
}

void receive_replies(void) {
  empty();
  for (int64_t left = receive_number(); left > 0; left--) receive_reply();
}

// The grader is asked only when all earlier replies are used up.
void receive_answer(void) {
  if (stored > 1 << 16) empty();
  receive_reply();
}

bool has_next_reply(void) { return current_end < stored; }

enum reply_kind next_reply(void) {
  if (!has_next_reply()) return NO_REPLY;
  struct header header;
  must(pread(file, &header, sizeof header, current_end), "read a reply");
  read_up_to = current_end + (off_t)sizeof header;
  current_end = read_up_to + header.size;
  return (enum reply_kind)header.kind;
}

bool has_unsent_bytes(void) { return read_up_to < current_end; }

size_t unsent_bytes(char *into, size_t most) {
  size_t size = MIN(most, (size_t)(current_end - read_up_to));
  return (size_t)must(pread(file, into, size, read_up_to), "read a reply");
}

void mark_sent(size_t size) { read_up_to += (off_t)size; }

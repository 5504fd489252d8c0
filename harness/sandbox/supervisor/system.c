// Thin wrappers of system calls.
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// The kernel kills every other process of the sandbox when its process 1 ends.
void fail(const char *action) {
  fprintf(stderr, "the supervisor could not %s: %s\n", action, strerror(errno));
  _exit(1);
}

long must(long outcome, const char *action) {
  if (outcome < 0) fail(action);
  return outcome;
}

double now_ms(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

// For the small files of /proc. What cannot be read leaves the text empty.
bool read_text(int folder, const char *path, char *text, size_t size) {
  int fd = openat(folder, path, O_RDONLY | O_CLOEXEC);
  ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
  if (fd >= 0) close(fd);
  text[MAX(length, 0)] = '\0';
  return length > 0;
}

bool write_text(const char *path, const char *text) {
  int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
  if (fd < 0) return false;
  bool is_written = write(fd, text, strlen(text)) > 0;
  close(fd);
  return is_written;
}

void write_all(int fd, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    done += (size_t)must(write(fd, (const char *)bytes + done, size - done), "write");
  }
}

// -1 where the label is absent.
int64_t number_after(const char *text, const char *label) {
  const char *found = strstr(text, label);
  return found ? strtoll(found + strlen(label), NULL, 10) : -1;
}

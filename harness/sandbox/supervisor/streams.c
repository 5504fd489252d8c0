// The program's three pipes. Their bytes wait in files, so that neither the program nor the
// supervisor's own memory depends on how fast the grader reads.
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static struct stream {
  int file, pipe;
  int64_t size;
} streams[3];

static struct stream *const input = &streams[STDIN_FILENO];
static off_t input_fed;
static char buffer[1 << 16];
static output_filter *filter;

void start_streams(void) {
  for (int i = 0; i < 3; i++) {
    int flags = O_TMPFILE | O_RDWR | O_APPEND | O_CLOEXEC;
    streams[i].file = (int)must(open(STORE, flags, 0600), "make a file for a stream");
  }
}

static void empty(struct stream *stream) {
  if (stream->size > 0) must(ftruncate(stream->file, 0), "empty a stream");
  stream->size = 0;
}

static void close_pipe(struct stream *stream) {
  if (stream->pipe >= 0) close(stream->pipe);
  stream->pipe = -1;
}

void receive_stdin(void) {
  empty(input);
  input->size = receive_into(input->file);
}

static void feed(void) {
  while (input->pipe >= 0 && input_fed < input->size) {
    long size = must(pread(input->file, buffer, sizeof buffer, input_fed), "read the input");
    ssize_t written = write(input->pipe, buffer, (size_t)size);
    if (written < 0 && errno != EAGAIN) break;
    if (written > 0) input_fed += written;
    if (written < size) return;
  }
  close_pipe(input);
}

void make_pipes(int program_ends[3], int own_ends[3]) {
  for (int i = 0; i < 3; i++) {
    int ends[2];
    must(pipe2(ends, O_CLOEXEC), "make a pipe");
    bool is_input = i == STDIN_FILENO;
    program_ends[i] = ends[!is_input];
    own_ends[i] = ends[is_input];
    must(fcntl(own_ends[i], F_SETFL, O_NONBLOCK), "set up a pipe");
  }
}

// Takes over the descriptors that output comes from. The input is left to the caller.
void capture_streams(int out, int err, output_filter *tidy) {
  input->pipe = -1;
  streams[STDOUT_FILENO].pipe = out;
  streams[STDERR_FILENO].pipe = err;
  empty(&streams[STDOUT_FILENO]);
  empty(&streams[STDERR_FILENO]);
  filter = tidy;
}

void open_streams(int program_ends[3]) {
  int own_ends[3];
  make_pipes(program_ends, own_ends);
  capture_streams(own_ends[STDOUT_FILENO], own_ends[STDERR_FILENO], NULL);
  input->pipe = own_ends[STDIN_FILENO];
  input_fed = 0;
  feed();
}

void streams_to_poll(struct pollfd polled[3]) {
  for (int i = 0; i < 3; i++) {
    polled[i] = (struct pollfd){streams[i].pipe, i == STDIN_FILENO ? POLLOUT : POLLIN, 0};
  }
}

int64_t output_size(void) {
  return streams[STDOUT_FILENO].size + streams[STDERR_FILENO].size;
}

// Moves what can be moved without waiting. False once the output has passed its limit.
bool pump_streams(int64_t output_limit) {
  feed();
  for (struct stream *stream = input + 1; stream < streams + 3; stream++) {
    while (stream->pipe >= 0 && output_size() <= output_limit) {
      ssize_t size = read(stream->pipe, buffer, sizeof buffer);
      if (size == 0) close_pipe(stream);
      if (size <= 0) break;
      if (filter) size = (ssize_t)filter(buffer, (size_t)size);
      write_all(stream->file, buffer, (size_t)size);
      stream->size += size;
    }
  }
  return output_size() <= output_limit;
}

void close_streams(void) {
  for (int i = 0; i < 3; i++) close_pipe(&streams[i]);
}

int64_t printed_size(void) { return streams[STDOUT_FILENO].size; }

// Removes the standard output from `start` on, if it is exactly these bytes.
bool take_back_printed(int64_t start, const char *bytes, size_t size) {
  struct stream *out = &streams[STDOUT_FILENO];
  bool is_same = out->size - start == (int64_t)size &&
                 pread(out->file, buffer, sizeof buffer, start) == (ssize_t)size &&
                 memcmp(buffer, bytes, size) == 0;
  if (!is_same) return false;
  must(ftruncate(out->file, start), "shorten a stream");
  out->size = start;
  return true;
}

void reply_with_printed(enum reply_type type, int64_t start) {
  reply_from(type, streams[STDOUT_FILENO].file, start, printed_size() - start);
}

void reply_with_output(int64_t most) {
  const struct stream *out = &streams[STDOUT_FILENO], *err = &streams[STDERR_FILENO];
  if (out->size > 0) reply_from(REPLY_STDOUT, out->file, 0, MIN(out->size, most));
  if (err->size > 0) reply_from(REPLY_STDERR, err->file, 0, MIN(err->size, most));
}

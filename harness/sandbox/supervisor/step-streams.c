// A step's three pipes. As in streams.c, their bytes wait in files.
#include "steps.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static char buffer[1 << 14];

int private_file(void) {
  return (int)must(open(STORE, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600), "make a file for a stream");
}

static void close_pipe(struct step_stream *stream) {
  if (stream->pipe >= 0) close(stream->pipe);
  stream->pipe = -1;
}

static void feed(struct step_stream *input) {
  while (input->pipe >= 0 && input->fed < input->size) {
    long size = must(pread(input->file, buffer, sizeof buffer, input->fed), "read the input");
    ssize_t written = write(input->pipe, buffer, (size_t)size);
    if (written < 0 && errno != EAGAIN) break;
    if (written > 0) input->fed += written;
    if (written < size) return;
  }
  close_pipe(input);
}

void open_step_streams(struct step *step, int program_ends[3]) {
  int own_ends[3];
  make_pipes(program_ends, own_ends);
  for (int i = 0; i < 3; i++) {
    step->streams[i].pipe = own_ends[i];
    if (i != STDIN_FILENO) step->streams[i].file = private_file();
  }
  feed(&step->streams[STDIN_FILENO]);
}

static bool has_room(const struct step *step) {
  return step->streams[1].size + step->streams[2].size <= step->request.limits.output;
}

// Moves what can be moved without waiting. False once the output has passed its limit.
bool pump_step_streams(struct step *step) {
  feed(&step->streams[STDIN_FILENO]);
  for (struct step_stream *stream = step->streams + 1; stream < step->streams + 3; stream++) {
    while (stream->pipe >= 0 && has_room(step)) {
      ssize_t size = read(stream->pipe, buffer, sizeof buffer);
      if (size == 0) close_pipe(stream);
      if (size <= 0) break;
      write_all(stream->file, buffer, (size_t)size);
      stream->size += size;
    }
  }
  return has_room(step);
}

void close_step_streams(struct step *step) {
  for (int i = 0; i < 3; i++) close_pipe(&step->streams[i]);
}

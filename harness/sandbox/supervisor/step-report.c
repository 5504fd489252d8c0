// Sends back what a step did. Unlike in collect.c, a server may be changing the files meanwhile.
#include "steps.h"

#include <fcntl.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

// -1 unless it is a regular file.
static int open_in_work(const char *path, bool removes) {
  const char *name;
  int work = open_folder(AT_FDCWD, WORK), folder = open_parent(work, path, false, &name);
  int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (removes) unlinkat(folder, name, 0);
  close(folder);
  close(work);
  struct stat facts;
  if (fstat(file, &facts) == 0 && S_ISREG(facts.st_mode)) return file;
  close(file);
  return -1;
}

// The next step starts logs of its own. A server goes on writing to those that it has open.
void take_logs(struct step *step) {
  for (int i = 0; i < MOST_LOGS && step->logs[i]; i++) {
    step->log_files[i] = open_in_work(step->logs[i], true);
  }
}

// Sends a copy, whose size cannot change on the way, and closes the file.
static void send_file(struct step *step, const char *path, int file, int64_t *room) {
  struct stat facts;
  if (fstat(file, &facts) < 0) return;
  if (facts.st_size > MIN(*room, INT32_MAX)) {
    step->result.reached_disk = true;
  } else {
    int copy = private_file();
    off_t size = 0;
    while (sendfile(copy, file, &size, (size_t)(facts.st_size - size)) > 0) continue;
    *room -= size;
    reply(REPLY_PATH, path, strlen(path));
    reply_from(REPLY_ENTRY + (facts.st_mode & S_IXUSR ? ENTRY_PROGRAM : ENTRY_FILE), copy, 0, size);
    close(copy);
  }
  close(file);
}

static void send_files(struct step *step) {
  int64_t room = case_capacity();
  for (int i = 0; i < MOST_LOGS && step->logs[i]; i++) {
    send_file(step, step->logs[i], step->log_files[i], &room);
  }
  for (char **path = step->request.collected_paths; *path; path++) {
    send_file(step, *path, open_in_work(*path, false), &room);
  }
  bool is_quiet = true;
  for (int i = 0; i <= current_step; i++) is_quiet &= steps[i].state >= STEP_GONE;
  if (!step->request.collects_changes || !is_quiet) return;
  if (!collect_files(&step->request)) step->result.reached_disk = true;
}

// Does nothing while the step runs, or a second time.
void report_step(struct step *step) {
  if (step->state != STEP_GONE) return;
  step->state = STEP_REPORTED;
  const struct limits *limits = &step->request.limits;
  const struct result *result = &step->result;
  int64_t most = result->ending == OVER_OUTPUT ? limits->kept_of_flood : limits->output;
  for (int i = 1; i < 3; i++) {
    const struct step_stream *stream = &step->streams[i];
    reply_from(i == 1 ? REPLY_STDOUT : REPLY_STDERR, stream->file, 0, MIN(stream->size, most));
    close(stream->file);
  }
  send_files(step);
  // The first seven are those of a run.
  double facts[] = {result->ending,
                    result->code,
                    result->reached_processes,
                    result->reached_disk,
                    result->cpu_ms,
                    result->wall_ms,
                    (double)result->peak_memory,
                    (double)(step - steps),
                    step->ended_during,
                    step->was_stopped,
                    step->has_listened,
                    step->other_port};
  reply(REPLY_STEP, facts, sizeof facts);
}

// Several programs in one case folder, one after another. A server stays while later steps run.
#ifndef STEPS_H
#define STEPS_H

#include "supervisor.h"

#define MOST_STEPS 100 // as in ../../model/steps.ts
#define MOST_LOGS 4

struct step_stream {
  int file, pipe;
  int64_t size, fed;
};

struct step {
  struct request request; // only its limits, its command and what it collects
  char **logs;
  int port; // 0 unless it is a server
  bool must_exit;

  enum { STEP_PENDING, STEP_RUNNING, STEP_ENDED, STEP_GONE, STEP_REPORTED } state;
  pid_t program; // 0 once it has been reaped
  struct step_stream streams[3];
  int log_files[MOST_LOGS];
  struct result result;
  int ended_during, other_port, idle_looks;
  bool has_listened, is_awaited, was_stopped;
  double started_at, idle_ms, reaped_cpu_ms, used_cpu_ms;
  double free_cpu_ms; // used while we waited for it to rest, and so not charged
};

// steps.c
extern struct step *steps;
extern int step_count, current_step;

// step-processes.c
pid_t launch_step(struct step *step, const int ends[3], int *error);
struct step *owner_of(pid_t process);
struct sample sample_step(const struct step *step, int64_t exact_above);
int signal_step(const struct step *step, int signal);

// step-watch.c
void open_step_watch(void (*when_slow)(void));
void start_step(struct step *step);
void watch_steps(void);
void end_step(struct step *step, enum ending ending, int code);
void clear_step(struct step *step);
void close_step_watch(void);

// step-streams.c
int private_file(void);
void open_step_streams(struct step *step, int program_ends[3]);
bool pump_step_streams(struct step *step);
void close_step_streams(struct step *step);

// step-report.c
void take_logs(struct step *step);
void report_step(struct step *step);

// step-ports.c
bool is_listening(struct step *step);

#endif

// Tells the processes of one step from those of another. Each step gets its own RLIMIT_RSS, which
// Linux does not enforce. Unlike a session or a parent, it stays with a process that daemonizes.
#include "steps.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static rlim_t first_mark;
static const struct step *sampled;

pid_t launch_step(struct step *step, const int ends[3], int *error) {
  struct rlimit own;
  must(getrlimit(RLIMIT_RSS, &own), "read a limit");
  first_mark = MIN(own.rlim_max, (rlim_t)1 << 60);
  struct rlimit mark = {first_mark - (rlim_t)(step - steps), own.rlim_max};
  must(setrlimit(RLIMIT_RSS, &mark), "set a limit");
  pid_t program = launch(&step->request, ends, error);
  must(setrlimit(RLIMIT_RSS, &own), "set a limit");
  return program;
}

static bool has_processes(const struct step *step) {
  return step->state == STEP_RUNNING || step->state == STEP_ENDED;
}

// A process that changes its mark counts for the newest step, so that none goes unmeasured.
struct step *owner_of(pid_t process) {
  struct rlimit mark;
  if (process <= 1 || prlimit(process, RLIMIT_RSS, NULL, &mark) < 0) return NULL;
  rlim_t index = first_mark - mark.rlim_cur;
  if (index < (rlim_t)step_count && has_processes(&steps[index])) return &steps[index];
  for (int i = current_step; i >= 0; i--) {
    if (has_processes(&steps[i])) return &steps[i];
  }
  return NULL;
}

bool is_sampled(const char *id) { return !sampled || owner_of(atoi(id)) == sampled; }

struct sample sample_step(const struct step *step, int64_t exact_above) {
  sampled = step;
  struct sample sample = take_sample(exact_above);
  sampled = NULL;
  return sample;
}

struct signalling {
  const struct step *step;
  int signal, count;
};

static void signal_if_owned(int proc, const char *id, void *context) {
  (void)proc;
  struct signalling *each = context;
  if (owner_of(atoi(id)) == each->step && kill(atoi(id), each->signal) == 0) each->count++;
}

// Tells how many processes there were.
int signal_step(const struct step *step, int signal) {
  struct signalling signalling = {step, signal, 0};
  int proc = (int)must(open_folder(AT_FDCWD, "/proc"), "list the processes");
  for_each_entry(proc, signal_if_owned, &signalling);
  close(proc);
  return signalling.count;
}

// One look at every process of the sandbox but the supervisor and its warm interpreter.
// Any of them may end meanwhile.
#include "supervisor.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/kcmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

struct task {
  char state;
  int parent;
  int64_t ticks, threads, resident;
};

struct totals {
  struct sample sample;
  int64_t ticks, resident, largest, anonymous, shared;
  bool is_exact;
};

static bool read_task(int folder, const char *id, struct task *task) {
  char path[64], text[1024];
  snprintf(path, sizeof path, "%s/stat", id);
  // The name, in brackets, may itself hold anything.
  const char *fields = read_text(folder, path, text, sizeof text) ? strrchr(text, ')') : NULL;
  int64_t ticks[4], pages;
  if (!fields || sscanf(fields,
                        ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %" SCNd64 " %" SCNd64
                        " %" SCNd64 " %" SCNd64 " %*s %*s %" SCNd64 " %*s %*s %*s %" SCNd64,
                        &task->state, &task->parent, &ticks[0], &ticks[1], &ticks[2], &ticks[3],
                        &task->threads, &pages) != 8) {
    return false;
  }
  // Its own time, and that of the children it has waited for.
  task->ticks = ticks[0] + ticks[1] + ticks[2] + ticks[3];
  task->resident = pages * getpagesize();
  return true;
}

static bool is_busy(const struct task *task) { return task->state == 'R' || task->state == 'D'; }

// A process, as its threads show it. The first thread may have ended, and then shows no memory.
struct process {
  bool is_busy;
  int64_t resident;
  int living_thread;
};

static void add_thread(int folder, const char *id, void *context) {
  struct process *process = context;
  struct task thread;
  // The threads share their memory, so the others have nothing to add.
  if (process->is_busy && process->resident > 0) return;
  if (!read_task(folder, id, &thread)) return;
  process->is_busy |= is_busy(&thread);
  if (thread.resident <= process->resident) return;
  process->resident = thread.resident;
  process->living_thread = atoi(id);
}

// Here a page that several processes share is divided among them.
static void add_own_share(int proc, const struct process *process, struct totals *totals) {
  char path[64], text[2048];
  snprintf(path, sizeof path, "%d/smaps_rollup", process->living_thread);
  if (!read_text(proc, path, text, sizeof text)) return;
  int64_t anonymous = number_after(text, "\nPss_Anon:");
  totals->anonymous += 1024 * (anonymous >= 0 ? anonymous : number_after(text, "\nPss:"));
  totals->shared += 1024 * MAX(number_after(text, "\nPss_Shmem:"), 0);
}

static void add_process(int proc, const char *id, void *context) {
  struct totals *totals = context;
  struct task task;
  if (!isdigit((unsigned char)id[0]) || atoi(id) == 1 || !is_sampled(id)) return;
  if (is_warm_interpreter(atoi(id)) || !read_task(proc, id, &task)) return;
  struct process process = {is_busy(&task), task.resident, atoi(id)};
  if (task.threads > 1) {
    char path[64];
    snprintf(path, sizeof path, "%s/task", id);
    int threads = open_folder(proc, path);
    for_each_entry(threads, add_thread, &process);
    close(threads);
  }
  totals->sample.tasks += MAX(task.threads, 1);
  totals->sample.is_busy |= process.is_busy;
  totals->ticks += task.ticks;
  totals->resident += process.resident;
  totals->largest = MAX(totals->largest, process.resident);
  // Between vfork and exec, a child has no memory of its own.
  if (totals->is_exact && syscall(SYS_kcmp, process.living_thread, task.parent, KCMP_VM, 0, 0)) {
    add_own_share(proc, &process, totals);
  }
}

static struct totals add_up(bool is_exact) {
  struct totals totals = {.is_exact = is_exact};
  int proc = (int)must(open_folder(AT_FDCWD, "/proc"), "list the processes");
  for_each_entry(proc, add_process, &totals);
  close(proc);
  return totals;
}

// Adding resident sizes is quick, but counts a shared page once for each process. The exact sum
// is slow, so it is taken only where the quick one is above `exact_above`. Otherwise the memory
// given is that of the largest process.
struct sample take_sample(int64_t exact_above) {
  struct totals totals = add_up(false);
  int64_t segments = shared_segment_bytes(), buffers = kernel_buffer_bytes();
  int64_t memory = totals.largest, at_most = totals.resident + segments;
  if (at_most > memory && at_most + buffers > exact_above) {
    // A fork or an exit during the count can skew it upwards, but hardly twice in a row.
    int64_t exact = INT64_MAX;
    for (int round = 0; round < 2 && exact > exact_above - buffers; round++) {
      struct totals shares = add_up(true);
      exact = MIN(exact, shares.anonymous + MAX(shares.shared, segments));
    }
    memory = MAX(memory, exact);
  }
  totals.sample.memory = memory + buffers;
  totals.sample.cpu_ms = totals.ticks * 1000 / sysconf(_SC_CLK_TCK);
  return totals.sample;
}

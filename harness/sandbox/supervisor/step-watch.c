// Holds each running step to its own limits, by the rules that run.c has for one program.
#include "steps.h"

#include <errno.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define QUICK_LOOK_MS 2
#define LOOK_MS 10
#define YOUNG_MS 25
#define EXACT_MEMORY_MS 100
#define HEARTBEAT_MS 1000
#define MOST_REAPED_AT_ONCE 64
#define MOST_KILLING_MS 10000

static int child_signals;
static void (*on_slow)(void);
static double opened_at, changed_at, looked_at, next_look_at, exact_at, heartbeat_at;

void open_step_watch(void (*when_slow)(void)) {
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  child_signals = (int)must(signalfd(-1, &child, SFD_NONBLOCK | SFD_CLOEXEC), "watch children");
  on_slow = when_slow;
  opened_at = exact_at = heartbeat_at = now_ms();
}

void close_step_watch(void) {
  kill(-1, SIGKILL);
  while (waitpid(-1, NULL, __WALL) > 0) continue;
  close(child_signals);
}

static void look_soon(void) {
  changed_at = looked_at = now_ms();
  next_look_at = changed_at + QUICK_LOOK_MS;
}

void start_step(struct step *step) {
  int ends[3], error;
  open_step_streams(step, ends);
  step->state = STEP_RUNNING;
  step->is_awaited = true;
  step->started_at = now_ms();
  step->program = launch_step(step, ends, &error);
  look_soon();
  if (error) end_step(step, error == ENOENT || error == ENOTDIR ? NOT_FOUND : NOT_EXECUTABLE, 0);
}

void end_step(struct step *step, enum ending ending, int code) {
  if (step->state != STEP_RUNNING) return;
  step->state = STEP_ENDED;
  step->ended_during = current_step;
  step->result.ending = ending;
  step->result.code = code;
  step->result.wall_ms = now_ms() - step->started_at;
}

static bool is_crash(int signal) {
  return signal == SIGSEGV || signal == SIGABRT || signal == SIGBUS || signal == SIGFPE ||
         signal == SIGILL;
}

// A server whose program exits with 0 lasts as long as the processes that it leaves.
static void note_end(struct step *step, pid_t child, int status) {
  bool is_program = child == step->program;
  if (is_program) step->program = 0;
  if (WIFSIGNALED(status) && (is_program || (!step->program && is_crash(WTERMSIG(status))))) {
    end_step(step, SIGNALLED, WTERMSIG(status));
  } else if (is_program && (!step->port || WEXITSTATUS(status) != 0)) {
    end_step(step, EXITED, WEXITSTATUS(status));
  } else if (!step->program && signal_step(step, 0) == 0) {
    end_step(step, EXITED, 0);
  }
}

static void reap(void) {
  for (int reaped = 0; reaped < MOST_REAPED_AT_ONCE; reaped++) {
    // Its mark can only be read before it is reaped.
    siginfo_t next = {0};
    if (waitid(P_ALL, 0, &next, WEXITED | WNOHANG | WNOWAIT | __WALL) < 0 || !next.si_pid) return;
    struct step *step = owner_of(next.si_pid);
    for (int i = 0; i <= current_step; i++) {
      if (steps[i].program == next.si_pid) step = &steps[i];
    }
    struct rusage usage;
    int status;
    if (wait4(next.si_pid, &status, WNOHANG | __WALL, &usage) <= 0) return;
    if (WIFSTOPPED(status)) {
      long passed_on = WSTOPSIG(status) == SIGTRAP ? 0 : WSTOPSIG(status);
      ptrace(PTRACE_DETACH, next.si_pid, NULL, passed_on);
    } else if (step) {
      step->reaped_cpu_ms += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
                             (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
      step->result.peak_memory = MAX(step->result.peak_memory, usage.ru_maxrss * 1024);
      note_end(step, next.si_pid, status);
    }
  }
}

// Tells whether the step is busy.
static bool measure(struct step *step, bool wants_exact) {
  const struct limits *limits = &step->request.limits;
  struct result *result = &step->result;
  struct sample sample = sample_step(step, wants_exact ? result->peak_memory : limits->memory);
  result->peak_memory = MAX(result->peak_memory, sample.memory);
  result->reached_processes |= sample.tasks >= limits->processes;
  step->used_cpu_ms = step->reaped_cpu_ms + (double)sample.cpu_ms;
  step->idle_looks = sample.is_busy ? 0 : step->idle_looks + 1;
  // A child that is waited for during a look can be counted twice, so a second look must agree.
  if (step->used_cpu_ms - step->free_cpu_ms > limits->time) {
    step->used_cpu_ms = step->reaped_cpu_ms + (double)sample_step(step, INT64_MAX).cpu_ms;
  }
  if (result->peak_memory > limits->memory) end_step(step, OVER_MEMORY, 0);
  if (step->used_cpu_ms - step->free_cpu_ms > limits->time) end_step(step, OVER_TIME, 0);
  return sample.is_busy;
}

static void look(void) {
  double now = now_ms();
  bool wants_exact = now - exact_at >= EXACT_MEMORY_MS, is_any_busy = false;
  if (wants_exact) exact_at = now;
  for (int i = 0; i <= current_step; i++) {
    if (steps[i].state == STEP_RUNNING) is_any_busy |= measure(&steps[i], wants_exact);
  }
  steps[current_step].result.reached_disk |= case_disk_state() == DISK_FULL;
  // A program that ended while we were held up has not been late.
  reap();
  for (struct step *step = steps; step <= steps + current_step; step++) {
    if (step->state != STEP_RUNNING || !step->is_awaited) continue;
    // A client is not charged while its server computes, or waits for a core.
    if (!is_any_busy) step->idle_ms += MIN(now - looked_at, 10 * LOOK_MS);
    const struct limits *limits = &step->request.limits;
    double elapsed = now - MAX(step->started_at, steps[current_step].started_at);
    double charged = step->idle_ms + step->used_cpu_ms - step->free_cpu_ms;
    if (MIN(elapsed, charged) > limits->wall || elapsed > limits->hard_wall) {
      end_step(step, OVER_WALL, 0);
    }
  }
  looked_at = now;
  next_look_at = now_ms() + (now - changed_at < YOUNG_MS ? QUICK_LOOK_MS : LOOK_MS);
}

static void await_event(double until, bool wants_streams) {
  struct pollfd polled[2 + 3 * MOST_STEPS];
  nfds_t count = 0;
  polled[count++] = (struct pollfd){child_signals, POLLIN, 0};
  polled[count++] = (struct pollfd){CHANNEL, POLLRDHUP, 0};
  for (int i = 0; wants_streams && i <= current_step; i++) {
    for (int fd = 0; fd < 3 && steps[i].state == STEP_RUNNING; fd++) {
      polled[count++] = (struct pollfd){steps[i].streams[fd].pipe, fd == 0 ? POLLOUT : POLLIN, 0};
    }
  }
  double left = until - now_ms();
  poll(polled, count, left > 0 ? (int)left + 1 : 0);
  if (polled[1].revents) _exit(0);
  struct signalfd_siginfo signals[2];
  if (polled[0].revents && read(child_signals, signals, sizeof signals) < 0) fail("read a signal");
}

// Returns after the next look, or as soon as a step has ended.
void watch_steps(void) {
  for (bool has_one_ended = false; !has_one_ended;) {
    await_event(next_look_at, true);
    reap();
    bool is_due = now_ms() >= next_look_at;
    if (is_due) look();
    for (struct step *step = steps; step <= steps + current_step; step++) {
      if (step->state == STEP_RUNNING && !pump_step_streams(step)) end_step(step, OVER_OUTPUT, 0);
      has_one_ended |= step->state == STEP_ENDED;
      clear_step(step);
    }
    if (is_due) break;
  }
  double now = now_ms();
  if (now - opened_at >= YOUNG_MS) on_slow();
  if (now - heartbeat_at >= HEARTBEAT_MS) {
    reply(REPLY_ALIVE, "", 0);
    heartbeat_at = now;
  }
  send_replies_without_waiting();
}

// Kills what is left of a step that has ended.
void clear_step(struct step *step) {
  if (step->state != STEP_ENDED) return;
  const struct limits *limits = &step->request.limits;
  struct result *result = &step->result;
  bool is_alone = true;
  for (int i = 0; i <= current_step; i++) is_alone &= steps[i].state != STEP_RUNNING;
  // The program itself has made room for one more, if it has been reaped.
  result->reached_processes |= take_sample(INT64_MAX).tasks + !step->program >= limits->processes;
  for (double late_at = now_ms() + MOST_KILLING_MS;;) {
    // Killing one by one can lose a race with a program that forks.
    if (is_alone || now_ms() > late_at) kill(-1, SIGKILL);
    if (signal_step(step, SIGKILL) == 0) break;
    await_event(now_ms() + QUICK_LOOK_MS, false);
    reap();
  }
  bool is_flooded = !pump_step_streams(step);
  close_step_streams(step);
  step->state = STEP_GONE;
  result->reached_disk |= case_disk_state() == DISK_FULL;
  result->cpu_ms = MAX(step->used_cpu_ms, step->reaped_cpu_ms);
  // A limit that was passed between two looks counts as much as one that was seen.
  if (is_flooded) result->ending = OVER_OUTPUT;
  else if (result->peak_memory > limits->memory) result->ending = OVER_MEMORY;
  else if (result->cpu_ms - step->free_cpu_ms > limits->time) result->ending = OVER_TIME;
  look_soon();
}

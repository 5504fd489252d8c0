// Watches one program from its start until nothing of it is left.
#include "supervisor.h"

#include <errno.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

// Looks come quickly while a program is young or is starting processes, and slowly otherwise.
#define QUICK_LOOK_MS 2
#define LOOK_MS 10
#define SLOW_RUN_MS 25
#define EXACT_MEMORY_MS 100
#define HEARTBEAT_MS 1000
#define MOST_REAPED_AT_ONCE 64

struct run {
  const struct limits *limits;
  struct result *result;
  pid_t program;
  bool has_ended, needs_copy, is_conversation;
  double started_at, looked_at, next_look_at, exact_at, heartbeat_at;
  double idle_ms, reaped_cpu_ms;
  int64_t tasks;
};

static int child_signals;

void start_runs(void) {
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGCHLD);
  child_signals = (int)must(signalfd(-1, &blocked, SFD_NONBLOCK | SFD_CLOEXEC), "watch children");
  sigaddset(&blocked, SIGPIPE);
  must(sigprocmask(SIG_BLOCK, &blocked, NULL), "block signals");
}

static double elapsed_ms(const struct run *run) {
  return now_ms() - run->started_at - (run->is_conversation ? conversation_times().asking_ms : 0);
}

static void end_as(struct run *run, enum ending ending, int code) {
  if (run->has_ended) return;
  run->has_ended = true;
  run->result->ending = ending;
  run->result->code = code;
  run->result->wall_ms = elapsed_ms(run);
}

static double milliseconds(struct timeval time) {
  return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

// Orphans become our children, so their usage arrives here too. Tells whether any process is left.
static bool reap(struct run *run, int flags) {
  struct rusage usage;
  int status;
  // A program that makes orphans without end must not keep us from looking at its limits.
  for (int reaped = 0; reaped < MOST_REAPED_AT_ONCE; reaped++) {
    pid_t child = wait4(-1, &status, flags | __WALL, &usage);
    if (child <= 0) return child == 0;
    // A program that asks to be traced makes us its tracer, and stops at each signal.
    if (WIFSTOPPED(status)) {
      long passed_on = WSTOPSIG(status) == SIGTRAP ? 0 : WSTOPSIG(status);
      ptrace(PTRACE_DETACH, child, NULL, passed_on);
      continue;
    }
    if (is_warm_interpreter(child)) {
      forget_warm_interpreter();
      continue;
    }
    run->reaped_cpu_ms += milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
    run->result->peak_memory = MAX(run->result->peak_memory, usage.ru_maxrss * 1024);
    if (child != run->program) continue;
    if (WIFEXITED(status)) end_as(run, EXITED, WEXITSTATUS(status));
    else end_as(run, SIGNALLED, WTERMSIG(status));
  }
  return true;
}

static void check_disk(struct run *run) {
  enum disk_state state = case_disk_state();
  run->result->reached_disk |= state == DISK_FULL;
  run->needs_copy |= state == DISK_NEEDS_COPY;
}

static void look(struct run *run) {
  const struct limits *limits = run->limits;
  struct result *result = run->result;
  double now = now_ms(), elapsed = elapsed_ms(run);
  bool wants_exact = now - run->exact_at >= EXACT_MEMORY_MS;
  if (wants_exact) run->exact_at = now;
  struct sample sample = take_sample(wants_exact ? result->peak_memory : limits->memory);
  result->peak_memory = MAX(result->peak_memory, sample.memory);
  result->reached_processes |= sample.tasks >= limits->processes;
  check_disk(run);

  double cpu_ms = run->reaped_cpu_ms + (double)sample.cpu_ms;
  // A child that is waited for during a look can be counted twice, so a second look must agree.
  if (cpu_ms > limits->time) {
    result->cpu_ms = run->reaped_cpu_ms + (double)take_sample(INT64_MAX).cpu_ms;
  }
  // Wall time is charged for computing and for sleeping, but not for waiting on a busy machine.
  if (run->is_conversation) run->idle_ms = conversation_times().idle_ms;
  else if (!sample.is_busy) run->idle_ms += MIN(now - run->looked_at, 10 * LOOK_MS);
  bool is_late = MIN(elapsed, run->idle_ms + cpu_ms) > limits->wall || elapsed > limits->hard_wall;

  if (result->peak_memory > limits->memory) end_as(run, OVER_MEMORY, 0);
  if (result->cpu_ms > limits->time) end_as(run, OVER_TIME, 0);
  // A program that ended while we were held up has not been late.
  if (is_late && reap(run, WNOHANG)) end_as(run, OVER_WALL, 0);

  bool is_changing = elapsed < SLOW_RUN_MS || sample.tasks > run->tasks;
  run->tasks = sample.tasks;
  run->looked_at = now;
  run->next_look_at = now_ms() + (is_changing ? QUICK_LOOK_MS : LOOK_MS);
}

// Most programs end before the first look. Leaving their pipes alone until then saves wake-ups.
// Tells whether the grader has sent an answer.
static bool await_event(const struct run *run) {
  struct pollfd polled[5] = {{child_signals, POLLIN, 0}, {CHANNEL, POLLRDHUP, 0}};
  streams_to_poll(polled + 2);
  nfds_t count = run->looked_at > run->started_at ? 5 : 2;
  double left = run->next_look_at - now_ms();
  left = left > 0 ? (int)left + 1 : 0;
  if (run->is_conversation) {
    struct conversation_times times = conversation_times();
    count = 5;
    if (times.is_asking) polled[1].events |= POLLIN;
    else left = MAX(MIN(left, times.next_look_at - now_ms()), 0);
  }
  ppoll(polled, count, &(struct timespec){.tv_nsec = (long)(left * 1e6)}, NULL);
  if (polled[1].revents & ~POLLIN) _exit(0);
  struct signalfd_siginfo signals[2];
  if (polled[0].revents && read(child_signals, signals, sizeof signals) < 0) fail("read a signal");
  return polled[1].revents;
}

static void watch(struct run *run, void (*when_slow)(void)) {
  while (!run->has_ended && !run->needs_copy) {
    bool has_answer = await_event(run);
    reap(run, WNOHANG);
    if (run->has_ended) break;
    if (!pump_streams(run->limits->output)) end_as(run, OVER_OUTPUT, 0);
    if (run->is_conversation && !converse(has_answer, run->limits->output)) end_as(run, WAITING, 0);
    double now = now_ms();
    if (now < run->next_look_at) continue;
    look(run);
    if (when_slow && now - run->started_at >= SLOW_RUN_MS) when_slow();
    if (now - run->heartbeat_at >= HEARTBEAT_MS) {
      reply(REPLY_ALIVE, "", 0);
      run->heartbeat_at = now;
    }
    send_replies_without_waiting();
  }
}

static void kill_the_rest(struct run *run) {
  if (!reap(run, WNOHANG) || is_warm_interpreter_alone()) return;
  // The program itself has made room for one more, if it ended of its own accord.
  int64_t gone = run->result->ending == EXITED || run->result->ending == SIGNALLED;
  run->result->reached_processes |= take_sample(INT64_MAX).tasks + gone >= run->limits->processes;
  // One signal for all is the only way that no fork can outrun. It ends a warm interpreter too.
  kill(-1, SIGKILL);
  while (reap(run, 0)) continue;
}

// False if the run does not count, and must be repeated from scratch on a plain copy of the workspace.
bool run_program(const struct request *request, struct result *result, void (*when_slow)(void)) {
  const struct limits *limits = &request->limits;
  *result = (struct result){0};
  int ends[3], error = 0;
  struct run run = {.limits = limits, .result = result};
  run.is_conversation = request->input != ALL_AT_ONCE;
  if (run.is_conversation) open_conversation(request, ends);
  else open_streams(ends);
  run.started_at = run.looked_at = run.exact_at = run.heartbeat_at = now_ms();
  run.program = request->is_warm ? launch_warm(request, ends) : 0;
  bool is_warm = run.program != 0;
  if (!is_warm) run.program = launch(request, ends, &error);
  run.next_look_at = now_ms() + QUICK_LOOK_MS;
  if (run.is_conversation) begin_conversation();
  if (error) end_as(&run, error == ENOENT || error == ENOTDIR ? NOT_FOUND : NOT_EXECUTABLE, 0);

  watch(&run, when_slow);
  kill_the_rest(&run);
  bool is_flooded = !pump_streams(limits->output);
  if (run.is_conversation) close_conversation();
  close_streams();
  check_disk(&run);

  // A limit that was passed between two looks counts as much as one that was seen.
  result->cpu_ms = MAX(result->cpu_ms, run.reaped_cpu_ms);
  if (is_flooded) result->ending = OVER_OUTPUT;
  else if (!error && result->peak_memory > limits->memory) result->ending = OVER_MEMORY;
  else if (!error && result->cpu_ms > limits->time) result->ending = OVER_TIME;
  return !run.needs_copy && (!is_warm || add_warm_start(limits, result));
}

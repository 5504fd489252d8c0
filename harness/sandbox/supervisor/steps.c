// The order of a case's steps. They arrive one by one, before the run that gives them their folder.
#include "steps.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// A server that never rests is waited for until it has used this much more CPU time.
#define PATIENCE_CPU_MS 1000
// One look can miss two processes that hand work to each other.
#define IDLE_LOOKS 2

struct step *steps;
int step_count, current_step;

void receive_step(void) {
  if (!steps) steps = calloc(MOST_STEPS, sizeof *steps);
  if (!steps || step_count == MOST_STEPS) fail("hold a step");
  struct step *step = &steps[step_count++];
  step->request.limits = receive_limits();
  step->port = (int)receive_number();
  step->must_exit = receive_number();
  step->request.collects_changes = receive_number();
  step->request.collected_paths = receive_texts();
  step->logs = receive_texts();
  step->request.command = receive_texts();
  step->request.environment = receive_texts();
  step->streams[0].file = private_file();
  step->streams[0].size = receive_into(step->streams[0].file);
  for (int i = 0; i < MOST_LOGS; i++) step->log_files[i] = -1;
}

bool has_steps(void) { return step_count > 0; }

void drop_steps(void) {
  for (struct step *step = steps; step_count > 0; step++, step_count--) {
    free_texts(step->request.collected_paths);
    free_texts(step->logs);
    free_texts(step->request.command);
    free_texts(step->request.environment);
    close(step->streams[0].file);
  }
  free(steps);
  steps = NULL;
}

static bool is_running(const struct step *step) { return step->state == STEP_RUNNING; }

// Exit codes are for the grader to judge. After anything else, no later step can matter.
static bool is_hopeless(void) {
  for (const struct step *step = steps; step <= steps + current_step; step++) {
    if (step->state < STEP_ENDED || step->was_stopped) continue;
    if (step->result.ending != EXITED || (step->port && !step->has_listened)) return true;
  }
  return false;
}

// A server may still crash, or write a file, after its client has gone.
static void let_rest(struct step *server) {
  double used_before = server->used_cpu_ms, free_before = server->free_cpu_ms;
  double late_at = now_ms() + (double)server->request.limits.hard_wall;
  server->free_cpu_ms += 2 * PATIENCE_CPU_MS;
  server->idle_looks = 0;
  while (is_running(server) && server->idle_looks < IDLE_LOOKS &&
         server->used_cpu_ms - used_before < PATIENCE_CPU_MS && now_ms() < late_at) {
    watch_steps();
  }
  if (is_running(server)) server->free_cpu_ms = free_before + server->used_cpu_ms - used_before;
}

static void stop(struct step *step) {
  if (is_running(step)) {
    step->was_stopped = true;
    if (step->port) {
      signal_step(step, SIGTERM);
      let_rest(step);
    }
    end_step(step, EXITED, 0);
  }
  clear_step(step);
}

static void finish_server(struct step *server) {
  server->is_awaited = server->must_exit;
  while (server->is_awaited && is_running(server) && !is_hopeless()) watch_steps();
  stop(server);
  report_step(server);
}

static void run_step(struct step *step) {
  for (struct step *earlier = steps; earlier < step; earlier++) {
    if (step->port && earlier->port == step->port && is_running(earlier)) finish_server(earlier);
  }
  if (is_hopeless()) return;
  current_step = (int)(step - steps);
  start_step(step);
  while (is_running(step) && !step->has_listened && !is_hopeless()) {
    watch_steps();
    if (step->port && is_running(step)) step->has_listened = is_listening(step);
  }
  if (step->has_listened) step->is_awaited = false;
  else stop(step);
  take_logs(step);
  for (struct step *each = steps; each <= step; each++) {
    if (is_running(each)) let_rest(each);
  }
  for (struct step *each = steps; each <= step; each++) clear_step(each);
  for (struct step *each = steps; each <= step; each++) report_step(each);
}

void run_steps(const struct request *request, void (*when_slow)(void)) {
  double started_at = now_ms();
  prepare_case_folder(request);
  open_step_watch(when_slow);
  current_step = 0;
  for (int i = 0; i < step_count && !is_hopeless(); i++) run_step(&steps[i]);
  for (int i = current_step; i >= 0; i--) finish_server(&steps[i]);
  close_step_watch();
  renew_ipc_if_used();
  double facts[] = {EXITED, 0, false, false, 0, now_ms() - started_at, 0};
  reply(REPLY_RESULT, facts, sizeof facts);
  send_replies_if_due();
}

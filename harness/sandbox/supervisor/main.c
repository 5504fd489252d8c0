// Serves the grader's requests, in order, until it hangs up.
#include "supervisor.h"

// Set from the moment a run turns out slow until the grader answers. The grader gives the runs
// that it had queued here to other supervisors, so they are read and ignored.
static bool is_skipping;

static void give_back_queue(void) {
  if (!is_skipping) reply(REPLY_SLOW, "", 0);
  is_skipping = true;
}

struct limits receive_limits(void) {
  struct limits limits;
  limits.time = receive_number();
  limits.wall = receive_number();
  limits.hard_wall = receive_number();
  limits.memory = receive_number();
  limits.output = receive_number();
  limits.kept_of_flood = receive_number();
  limits.processes = receive_number();
  limits.disk = receive_number();
  limits.stack = receive_number();
  return limits;
}

static struct request receive_request(void) {
  struct request request;
  request.workspace = receive_number();
  request.overlay_bytes = receive_number();
  request.limits = receive_limits();
  request.collects_changes = receive_number();
  request.collected_paths = receive_texts();
  request.command = receive_texts();
  request.environment = receive_texts();
  request.is_warm = receive_number();
  request.input = (enum input_kind)receive_number();
  request.can_ask = request.input != ALL_AT_ONCE && receive_number();
  if (request.input == ALL_AT_ONCE) receive_stdin();
  else receive_replies();
  request.has_own_files = receive_number();
  if (request.has_own_files) receive_tree(OWN_FILES);
  return request;
}

static void run_and_reply(struct request *request) {
  struct result result;
  for (;;) {
    request->is_warm = request->is_warm && has_warm_interpreter();
    if (!request->is_warm) end_warm_interpreter();
    prepare_case_folder(request);
    bool counts = run_program(request, &result, request->can_ask ? NULL : give_back_queue);
    renew_ipc_if_used();
    if (counts) break;
    request->overlay_bytes = 0;
    request->is_warm = false;
  }
  const struct limits *limits = &request->limits;
  reply_with_output(result.ending == OVER_OUTPUT ? limits->kept_of_flood : limits->output);
  if (!collect_files(request)) result.reached_disk = true;
  double facts[] = {result.ending, result.code,    result.reached_processes,  result.reached_disk,
                    result.cpu_ms, result.wall_ms, (double)result.peak_memory};
  reply(REPLY_RESULT, facts, sizeof facts);
  send_replies_if_due();
}

static void serve_run(void) {
  struct request request = receive_request();
  if (!is_skipping && has_steps()) {
    end_warm_interpreter();
    run_steps(&request, give_back_queue);
  } else if (!is_skipping) {
    run_and_reply(&request);
  }
  drop_steps();
  if (request.has_own_files) drop_tree(OWN_FILES);
  free_texts(request.collected_paths);
  free_texts(request.command);
  free_texts(request.environment);
}

static void serve_drop(void) {
  int64_t workspace = receive_number();
  release_case_folder(workspace);
  drop_tree(workspace);
}

int main(int count, char **args) {
  if (count > 3) run_with_ids(args[1], args[2], args + 3);
  confine_self();
  start_ipc();
  start_case_folders();
  start_streams();
  start_runs();
  test_process_limit();
  reply(REPLY_READY, "", 0);
  for (;;) {
    switch (receive_number()) {
    case REQUEST_STORE: receive_tree(receive_number()); break;
    case REQUEST_DROP: serve_drop(); break;
    case REQUEST_STEP: receive_step(); break;
    case REQUEST_WARM_START: receive_warm_start(); break;
    case REQUEST_RUN: serve_run(); break;
    case REQUEST_RESUME: is_skipping = false; break;
    // The program ended while the grader was answering it.
    case REQUEST_ANSWER: receive_answer(); break;
    default: fail("understand a request");
    }
  }
}

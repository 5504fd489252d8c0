// Gives a program one reply each time that it waits for input: when none of its threads can run,
// one is blocked on the input, the input is empty, and all of its output has been read.
#include "conversation.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

// Nothing announces that a thread has blocked, so we look: soon after input or output, then less
// and less often. These times change how quick a conversation is, and never how it goes.
#define FIRST_GAP_MS 0.02
#define LONGEST_GAP_MS 2
// A longer gap means that we were held up.
#define MOST_CHARGED_GAP_MS 20

static struct {
  bool is_terminal, can_ask, is_asking, is_at_end;
  int reader; // as of the last look
  int pipe; // our end of the input, or -1
  struct stat input;
  int64_t output, printed_at_wait; // the sizes of both streams, and of stdout
  double looked_at, gap_ms, next_look_at, asked_at, asking_ms, idle_ms;
} state;

static void open_pipes(int program_ends[3]) {
  int own_ends[3];
  make_pipes(program_ends, own_ends);
  state.pipe = own_ends[STDIN_FILENO];
  capture_streams(own_ends[STDOUT_FILENO], own_ends[STDERR_FILENO], NULL);
}

static void close_pipe(void) {
  if (state.pipe >= 0) close(state.pipe);
  state.pipe = -1;
}

static void look_soon(void) {
  state.gap_ms = FIRST_GAP_MS;
  state.next_look_at = now_ms() + state.gap_ms;
}

void open_conversation(const struct request *request, int program_ends[3]) {
  state = (__typeof__(state)){.pipe = -1, .can_ask = request->can_ask, .looked_at = now_ms()};
  state.is_terminal = request->input == ON_TERMINAL;
  if (state.is_terminal) open_terminal(program_ends);
  else open_pipes(program_ends);
  must(fstat(program_ends[STDIN_FILENO], &state.input), "find the input");
  start_threads();
  forget_timers();
}

// After the launch, because a program would inherit the finer timers.
void begin_conversation(void) {
  prctl(PR_SET_TIMERSLACK, 1000, 0, 0, 0);
  state.gap_ms = 0.2;
  state.next_look_at = now_ms() + state.gap_ms;
}

void close_conversation(void) {
  prctl(PR_SET_TIMERSLACK, 0, 0, 0, 0);
  forget_threads();
  if (state.is_terminal) close_terminal();
  close_pipe();
}

static bool has_input(void) {
  if (state.is_terminal) return terminal_has_input();
  int pending = 0;
  return state.pipe >= 0 && ioctl(state.pipe, FIONREAD, &pending) == 0 && pending > 0;
}

static void send_more(void) {
  static char bytes[1 << 16];
  if (state.is_at_end) {
    if (state.is_terminal) type_end_of_file(state.reader);
    close_pipe();
  } else if (has_unsent_bytes() && state.is_terminal) {
    mark_sent(type_some(bytes, unsent_bytes(bytes, MOST_TYPED)));
  } else if (has_unsent_bytes()) {
    ssize_t written = write(state.pipe, bytes, unsent_bytes(bytes, sizeof bytes));
    if (written > 0) mark_sent((size_t)written);
  }
  look_soon();
}

// False if there is none.
static bool give_reply(void) {
  enum reply_kind kind = next_reply();
  state.is_at_end = kind == END_OF_FILE;
  send_more();
  return kind != NO_REPLY;
}

static bool on_wait(void) {
  int64_t from = state.printed_at_wait;
  state.printed_at_wait = printed_size();
  restart_timers();
  reply(REPLY_WAIT, &(double){(double)state.printed_at_wait}, sizeof(double));
  if (has_next_reply() || !state.can_ask) return give_reply();
  state.is_asking = true;
  state.asked_at = now_ms();
  reply_with_printed(REPLY_QUESTION, from);
  send_replies();
  return true;
}

static bool take_answer(void) {
  if (receive_number() != REQUEST_ANSWER) fail("understand an answer");
  receive_answer();
  state.is_asking = false;
  state.looked_at = now_ms();
  state.asking_ms += state.looked_at - state.asked_at;
  return give_reply();
}

// Tells whether there was any.
static bool notice_output(void) {
  if (output_size() == state.output) return false;
  state.output = output_size();
  state.idle_ms += count_timers_as_sleep();
  state.gap_ms = FIRST_GAP_MS;
  state.next_look_at = 0;
  return true;
}

static bool look(int64_t output_limit) {
  double now = now_ms(), gap = now - state.looked_at;
  state.looked_at = now;
  state.next_look_at = now + state.gap_ms;
  state.gap_ms = MIN(1.5 * state.gap_ms, LONGEST_GAP_MS);

  // In this order: input that is read, or output that we read, can wake a thread.
  bool had_input = has_input();
  struct activity activity = look_at_threads(&state.input);
  if (activity.is_busy || !pump_streams(output_limit) || notice_output()) return true;
  if (had_input && !has_input()) return true;
  if (had_input || !activity.wants_input) {
    state.idle_ms += MIN(gap, MOST_CHARGED_GAP_MS);
    return true;
  }
  // The rest of a reply has been typed ahead, so no timer holds it back.
  bool is_given = state.is_at_end || has_unsent_bytes();
  if (!is_given && is_timer_due(activity.timer_ms, gap)) return true;
  if (state.is_terminal) drop_echoed_text();
  state.output = output_size();
  state.reader = activity.reader;
  if (!is_given) return on_wait();
  send_more();
  return true;
}

// False once the program waits and there is no reply.
bool converse(bool can_receive, int64_t output_limit) {
  notice_output();
  if (state.is_asking) return !can_receive || take_answer();
  return now_ms() < state.next_look_at || look(output_limit);
}

struct conversation_times conversation_times(void) {
  return (struct conversation_times){
      .is_asking = state.is_asking,
      .next_look_at = state.next_look_at,
      .idle_ms = state.idle_ms,
      .asking_ms = state.asking_ms + (state.is_asking ? now_ms() - state.asked_at : 0),
  };
}

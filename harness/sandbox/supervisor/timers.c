// Decides what a timer means while a thread is blocked on the input.
//
// It may be a pause before more output, or a clock that ticks for ever, and nothing tells which. So
// timers are left to run out, until they have shown that they lead to no output. Only time in which
// the whole program sleeps is counted, so a busy machine makes this longer and never shorter.
#include "conversation.h"

// A longer timer is a deadline for the answer, or a runtime's own, such as V8's of 8 s.
#define LONGEST_PAUSE_MS 3500
#define MOST_SILENCE_MS 4000
#define LONGEST_GAP_MS 20
// Go's monitor thread naps for 10 to 20 ms at each read, which adds up over thousands of them.
#define LONGEST_NAP_MS 10
#define MOST_WAITS_WITH_NAPS 20

static struct {
  double silent_ms;
  bool has_napped, is_ticking;
  int waits_with_naps; // in a row, without output after a nap
} timers;

void forget_timers(void) { timers = (__typeof__(timers)){0}; }

// At each wait.
void restart_timers(void) {
  timers.waits_with_naps += timers.has_napped;
  timers.has_napped = false;
  timers.silent_ms = 0;
}

// Whether the program should be left to sleep.
bool is_timer_due(double timer_ms, double since_last_look_ms) {
  if (timer_ms < 0 || timer_ms > LONGEST_PAUSE_MS || timers.is_ticking) return false;
  if (timer_ms <= LONGEST_NAP_MS) {
    if (timers.waits_with_naps >= MOST_WAITS_WITH_NAPS) return false;
    timers.has_napped = true;
  }
  timers.silent_ms += MIN(since_last_look_ms, LONGEST_GAP_MS);
  timers.is_ticking = timers.silent_ms > MOST_SILENCE_MS;
  return !timers.is_ticking;
}

// At output, which shows that the program was sleeping and not waiting. Gives for how long.
double count_timers_as_sleep(void) {
  double slept_ms = timers.silent_ms;
  if (timers.has_napped) timers.waits_with_naps = 0;
  timers.has_napped = false;
  timers.silent_ms = 0;
  return slept_ms;
}

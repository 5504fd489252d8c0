// What the files that hold a conversation share. run.c sees only the part in supervisor.h.
#ifndef CONVERSATION_H
#define CONVERSATION_H

#include "supervisor.h"

#include <sys/stat.h>

#define NO_TIMER (-1.0)

// blocked-call.c
struct blocked_call {
  bool wants_input;
  bool is_read;    // as opposed to a poll
  bool is_futex;   // a lock or a condition, as opposed to a plain sleep
  double timer_ms; // at most this long until it ends by itself, or NO_TIMER
};
bool understand_call(int thread, const char *text, const struct stat *input, struct blocked_call *);

// threads.c
struct activity {
  bool is_busy; // or has been during the look. Then the rest means nothing
  bool wants_input;
  int reader;      // a thread that is inside a read of the input, or 0
  double timer_ms; // the first timer that may lead to more output, or NO_TIMER
};
void start_threads(void);
struct activity look_at_threads(const struct stat *input);
void forget_threads(void);

// timers.c
void forget_timers(void);
void restart_timers(void);
bool is_timer_due(double timer_ms, double since_last_look_ms);
double count_timers_as_sleep(void);

// terminal.c
#define MOST_TYPED 2000 // even with every byte escaped, this fits in the kernel's line of 4,095
void open_terminal(int program_ends[3]);
bool terminal_has_input(void);
size_t type_some(const char *bytes, size_t size);
void type_end_of_file(int reader);
void close_terminal(void);

// echo.c
void forget_echo(void);
void expect_echo(const char *bytes, size_t size);
void drop_echoed_text(void);
size_t drop_echoed_enter(char *bytes, size_t size);

// replies.c
enum reply_kind { NO_REPLY, END_OF_FILE, BYTES }; // repeated in ../linux/protocol.ts
enum reply_kind next_reply(void);
size_t unsent_bytes(char *into, size_t most);
void mark_sent(size_t size);
bool has_unsent_bytes(void);
bool has_next_reply(void);

#endif

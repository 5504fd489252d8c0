// Reads a line of /proc/TID/syscall: is this thread blocked on the input, and does it have a timer?
#include "conversation.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum { EPOLL_PWAIT2 = 441, I386_READ = 3, I386_READV = 145 };
// A program can open no more than this. See steady_conditions.
#define MOST_DESCRIPTORS 4096

struct call {
  int thread;
  const struct stat *input;
  uint64_t args[6];
};

static bool copy_from(const struct call *call, uint64_t address, void *into, size_t size) {
  struct iovec here = {into, size}, there = {(void *)(uintptr_t)address, size};
  return address && process_vm_readv(call->thread, &here, 1, &there, 1, 0) == (ssize_t)size;
}

static bool is_input(const struct call *call, int fd) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/fd/%d", call->thread, fd);
  struct stat file;
  return stat(path, &file) == 0 && file.st_dev == call->input->st_dev &&
         file.st_ino == call->input->st_ino;
}

static bool polls_input(const struct call *call) {
  struct pollfd polled;
  for (uint64_t i = 0; i < MIN((uint32_t)call->args[1], MOST_DESCRIPTORS); i++) {
    if (!copy_from(call, call->args[0] + i * sizeof polled, &polled, sizeof polled)) break;
    if (polled.events & (POLLIN | POLLRDNORM) && is_input(call, polled.fd)) return true;
  }
  return false;
}

static bool selects_input(const struct call *call) {
  unsigned char set[MOST_DESCRIPTORS / 8];
  uint32_t count = MIN((uint32_t)call->args[0], MOST_DESCRIPTORS);
  if (!copy_from(call, call->args[1], set, (count + 7) / 8)) return false;
  for (uint32_t fd = 0; fd < count; fd++) {
    if (set[fd / 8] >> fd % 8 & 1 && is_input(call, (int)fd)) return true;
  }
  return false;
}

static bool epolls_input(const struct call *call) {
  char path[64], line[256];
  snprintf(path, sizeof path, "/proc/%d/fdinfo/%d", call->thread, (int)call->args[0]);
  FILE *watched = fopen(path, "re");
  bool is_found = false;
  while (watched && !is_found && fgets(line, sizeof line, watched)) {
    unsigned events, device;
    unsigned long inode;
    is_found = sscanf(line, "tfd: %*d events: %x data: %*x pos:%*d ino:%lx sdev:%x", &events,
                      &inode, &device) == 3 &&
               events & EPOLLIN && inode == call->input->st_ino &&
               makedev(device >> 20, device & 0xfffff) == call->input->st_dev;
  }
  if (watched) fclose(watched);
  return is_found;
}

static double as_milliseconds(uint64_t timeout) {
  return (int)timeout < 0 ? NO_TIMER : (int)timeout;
}

// Reads a timespec or a timeval: seconds, and then parts of a second.
static double duration_at(const struct call *call, uint64_t address, double parts_per_ms) {
  int64_t time[2];
  if (!copy_from(call, address, time, sizeof time)) return NO_TIMER;
  return (double)time[0] * 1e3 + (double)time[1] / parts_per_ms;
}

static double timespec_at(const struct call *call, uint64_t address) {
  return duration_at(call, address, 1e6);
}

static double time_until(const struct call *call, uint64_t address, clockid_t clock) {
  double deadline = timespec_at(call, address);
  struct timespec now;
  if (deadline < 0 || clock_gettime(clock, &now) < 0) return NO_TIMER;
  return MAX(deadline - ((double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6), 0);
}

static double futex_timer(const struct call *call) {
  int operation = (int)call->args[1];
  clockid_t clock = operation & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  switch (operation & FUTEX_CMD_MASK) {
  case FUTEX_WAIT: return timespec_at(call, call->args[3]);
  case FUTEX_WAIT_BITSET: return time_until(call, call->args[3], clock);
  default: return NO_TIMER;
  }
}

static struct blocked_call reading(const struct call *call, uint64_t fd) {
  bool wants_input = is_input(call, (int)fd);
  return (struct blocked_call){wants_input, wants_input, false, NO_TIMER};
}

static struct blocked_call sleeping(double timer_ms) {
  return (struct blocked_call){.timer_ms = timer_ms};
}

// A long timeout on a select or poll of the input is the time allowed for an answer. A short one
// could pass unseen on a busy machine, so it is always left to pass.
static struct blocked_call polling(bool wants_input, double timer_ms) {
  bool is_for_answer = wants_input && timer_ms >= 1000;
  return (struct blocked_call){wants_input, false, false, is_for_answer ? NO_TIMER : timer_ms};
}

// An event loop's timeout belongs to its next timer, and says nothing about the input.
static struct blocked_call looping(const struct call *call, double timer_ms) {
  return (struct blocked_call){epolls_input(call), false, false, timer_ms};
}

static struct blocked_call classify(long number, const struct call *call) {
  const uint64_t *args = call->args;
  switch (number) {
#ifdef __x86_64__
  // The 64-bit calls with these two numbers never sleep.
  case I386_READ:
  case I386_READV: return reading(call, args[0]);
  case SYS_poll: return polling(polls_input(call), as_milliseconds(args[2]));
  case SYS_select: return polling(selects_input(call), duration_at(call, args[4], 1e3));
  case SYS_epoll_wait:
#endif
  case SYS_epoll_pwait: return looping(call, as_milliseconds(args[3]));
  case EPOLL_PWAIT2: return looping(call, timespec_at(call, args[3]));
  case SYS_ppoll: return polling(polls_input(call), timespec_at(call, args[2]));
  case SYS_pselect6: return polling(selects_input(call), timespec_at(call, args[4]));
  case SYS_read:
  case SYS_readv:
  case SYS_preadv2:
  case SYS_splice:
  case SYS_tee: return reading(call, args[0]);
  case SYS_sendfile: return reading(call, args[1]);
  case SYS_futex: return (struct blocked_call){.is_futex = true, .timer_ms = futex_timer(call)};
  case SYS_nanosleep: return sleeping(timespec_at(call, args[0]));
  case SYS_rt_sigtimedwait: return sleeping(timespec_at(call, args[2]));
  case SYS_clock_nanosleep:
    return sleeping(args[1] & TIMER_ABSTIME ? time_until(call, args[2], (clockid_t)args[0])
                                            : timespec_at(call, args[2]));
  // It resumes a sleep whose length only the kernel knows.
  case SYS_restart_syscall: return sleeping(1000);
  default: return sleeping(NO_TIMER);
  }
}

// False if the text says that the thread is running.
bool understand_call(int thread, const char *text, const struct stat *input,
                     struct blocked_call *blocked) {
  char *rest;
  long number = strtol(text, &rest, 10);
  if (rest == text) return false;
  struct call call = {.thread = thread, .input = input};
  for (size_t i = 0; i < COUNT(call.args); i++) call.args[i] = strtoull(rest, &rest, 16);
  *blocked = classify(number, &call);
  return true;
}

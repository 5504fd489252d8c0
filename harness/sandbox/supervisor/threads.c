// Tells whether there was an instant at which every thread of the program was blocked, and on what.
//
// Threads are read one by one, so one that was read could be woken by one that is yet to be read.
// But then the second has run. So a look counts only if no CPU time at all was used during it.
#include "conversation.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Opening a file of /proc costs more than reading it, but descriptors are limited.
#define MOST_KEPT_OPEN 128

struct thread {
  int process, id;
  clockid_t process_clock;
  int stat_file, call_file;
};

static struct thread *threads;
static size_t count, room;
// The last id that the kernel had given out when the list was known to be complete.
static long complete_at;
static int load_file = -1;

void start_threads(void) {
  complete_at = -1;
  if (load_file >= 0) return;
  // Without these, every right program would seem to hang.
  char scope[8];
  read_text(AT_FDCWD, "/proc/sys/kernel/yama/ptrace_scope", scope, sizeof scope);
  errno = EPERM;
  if (scope[0] == '3') fail("see when a program waits, as kernel.yama.ptrace_scope is 3");
  must(access("/proc/self/syscall", F_OK), "see when a program waits, in /proc/self/syscall");
  load_file = (int)must(open("/proc/loadavg", O_RDONLY | O_CLOEXEC), "open /proc/loadavg");
}

static void close_files(struct thread *thread) {
  if (thread->stat_file >= 0) close(thread->stat_file);
  if (thread->call_file >= 0) close(thread->call_file);
  thread->stat_file = thread->call_file = -1;
}

void forget_threads(void) {
  while (count > 0) close_files(&threads[--count]);
}

static bool read_again(int file, char *text, size_t size) {
  ssize_t length = pread(file, text, size - 1, 0);
  text[MAX(length, 0)] = '\0';
  return length > 0;
}

static long last_id(void) {
  char text[128];
  const char *last = read_again(load_file, text, sizeof text) ? strrchr(text, ' ') : NULL;
  if (!last) fail("read /proc/loadavg");
  return atol(last);
}

struct listing {
  size_t length;
  bool has_changed;
  struct thread next;
};

static void list_thread(int folder, const char *id, void *context) {
  (void)folder;
  struct listing *listing = context;
  size_t at = listing->length++;
  listing->next.id = atoi(id);
  if (at < count && threads[at].id == listing->next.id) return;
  listing->has_changed = true;
  while (count > at) close_files(&threads[--count]);
  if (count == room) threads = realloc(threads, (room += 64) * sizeof *threads);
  if (!threads) fail("list a program's threads");
  threads[count++] = listing->next;
}

static void list_process(int proc, const char *id, void *context) {
  struct listing *listing = context;
  listing->next.process = atoi(id);
  if (listing->next.process <= 1) return;
  clock_getcpuclockid(listing->next.process, &listing->next.process_clock);
  char path[64];
  snprintf(path, sizeof path, "%s/task", id);
  int folder = open_folder(proc, path);
  if (folder < 0) return;
  for_each_entry(folder, list_thread, listing);
  close(folder);
}

// Tells whether the list has changed.
static bool list_threads(void) {
  struct listing listing = {.next = {.stat_file = -1, .call_file = -1}};
  int proc = (int)must(open_folder(AT_FDCWD, "/proc"), "list the processes");
  for_each_entry(proc, list_process, &listing);
  close(proc);
  listing.has_changed |= listing.length < count;
  while (count > listing.length) close_files(&threads[--count]);
  return listing.has_changed;
}

static int64_t cpu_nanoseconds(void) {
  int64_t sum = 0;
  for (size_t i = 0; i < count; i++) {
    struct timespec time;
    if (i > 0 && threads[i].process == threads[i - 1].process) continue;
    if (clock_gettime(threads[i].process_clock, &time) < 0) continue;
    sum += time.tv_sec * 1000000000 + time.tv_nsec;
  }
  return sum;
}

static bool read_about(const struct thread *thread, const char *name, int *file, char text[512]) {
  if (*file < 0) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", thread->process, thread->id, name);
    *file = open(path, O_RDONLY | O_CLOEXEC);
  }
  return read_again(*file, text, 512);
}

// These wake at intervals for as long as a JVM lives. The kernel cuts a name at 15 bytes.
static bool is_jvm_housekeeping(const char *name, struct blocked_call call) {
  static const char *const starts[] = {"VM Periodic",    "C1 Compiler", "C2 Compiler",
                                       "Monitor Deflat", "Sweeper",     "Service Thread",
                                       "Common-Cleaner", "Cleaner-",    "G1 "};
  if (!call.is_futex) return false;
  // On its way out, a JVM sleeps 10 ms at a time for the sake of a thread that is still reading.
  if (strncmp(name, "VM Thread)", 10) == 0) return call.timer_ms > 10;
  for (size_t i = 0; i < COUNT(starts); i++) {
    if (strncmp(name, starts[i], strlen(starts[i])) == 0) return true;
  }
  return false;
}

// False if the thread can run, or is gone.
static bool add_thread(struct thread *thread, const struct stat *input, struct activity *activity) {
  char stat[512], text[512];
  if (!read_about(thread, "stat", &thread->stat_file, stat)) {
    list_threads();
    return false;
  }
  char state = strrchr(stat, ')')[2];
  if (state == 'R' || state == 'D') return false;
  // A stopped or ended thread waits for nothing. One that we may not read counts as asleep.
  if (state != 'S' || !read_about(thread, "syscall", &thread->call_file, text)) return true;
  struct blocked_call call;
  if (!understand_call(thread->id, text, input, &call)) return false;
  activity->wants_input |= call.wants_input;
  if (call.is_read) activity->reader = thread->id;
  if (call.timer_ms < 0 || is_jvm_housekeeping(strchr(stat, '(') + 1, call)) return true;
  bool is_first = activity->timer_ms < 0 || call.timer_ms < activity->timer_ms;
  if (is_first) activity->timer_ms = call.timer_ms;
  return true;
}

// It may be the program itself, and then what its children wait for no longer matters.
static bool has_ended_child(void) {
  siginfo_t child = {0};
  return waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) < 0 || child.si_pid != 0;
}

struct activity look_at_threads(const struct stat *input) {
  const struct activity busy = {.is_busy = true};
  struct activity activity = {.timer_ms = NO_TIMER};
  if (count == 0) list_threads();
  int64_t cpu_before = cpu_nanoseconds();
  for (size_t i = 0; i < count; i++) {
    if (i > MOST_KEPT_OPEN) close_files(&threads[i - 1]);
    if (!add_thread(&threads[i], input, &activity)) return busy;
  }
  long id = last_id();
  if ((id != complete_at && list_threads()) || cpu_nanoseconds() != cpu_before) return busy;
  complete_at = id;
  return has_ended_child() ? busy : activity;
}

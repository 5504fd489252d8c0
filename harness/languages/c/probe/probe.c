/*
 * Linked into a student's program. The calls in their objects, and only those, are renamed to the
 * casegrade_ functions below, so a driver's own allocations and files are never touched.
 *
 * CASEGRADE_FAULT="KIND N" makes the Nth candidate call of that kind fail. What happens is added
 * to the record that recorder.c keeps, a line each: EVENT NAME DETAIL ADDRESS...
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#include "probe.h"

enum { MAX_FRAMES = 12, MAX_DESCRIPTORS = 1024, CALL_SITES = 4096, EVERY_CALL_UP_TO = 1000 };

struct stack {
  int depth;
  uintptr_t frames[MAX_FRAMES];
};

struct opened_file {
  const char *opener;
  long process;
  dev_t device;
  ino_t inode;
  struct stack stack;
};

static char fault_kind[16];
static unsigned long fault_target;
static struct opened_file opened_files[MAX_DESCRIPTORS];

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument) {
  struct stack *stack = argument;
  /* A return address can already belong to the line after the call. */
  stack->frames[stack->depth++] = _Unwind_GetIP(context) - 1;
  return stack->depth < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static struct stack current_stack(void) {
  struct stack stack = {0};
  _Unwind_Backtrace(add_frame, &stack);
  return stack;
}

static void log_event(const char *event, const char *name, const char *detail, struct stack stack) {
  char line[1024];
  int length = snprintf(line, sizeof line, "%s %.200s %.200s", event, name, detail);
  for (int i = 0; i < stack.depth; i++) {
    length += snprintf(line + length, sizeof line - length, " %jx", (uintmax_t)stack.frames[i]);
  }
  line[length++] = '\n';
  casegrade_log(line, length);
}

__attribute__((constructor(1))) static void start(void) {
  const char *fault = getenv("CASEGRADE_FAULT");
  if (fault) sscanf(fault, "%15s %lu", fault_kind, &fault_target);
  unsetenv("CASEGRADE_FAULT");
}

void casegrade_check_files(void) {
  for (int descriptor = 0; descriptor < MAX_DESCRIPTORS; descriptor++) {
    const struct opened_file *file = &opened_files[descriptor];
    struct stat now;
    if (!file->opener || file->process != syscall(SYS_getpid)) continue;
    if (fstat(descriptor, &now) == 0 && now.st_dev == file->device && now.st_ino == file->inode) {
      log_event("unclosed", file->opener, "-", file->stack);
      return;
    }
  }
}

/* The recorder checks the first process. This is for the files that a child opened itself. */
__attribute__((destructor(1))) static void check_files_at_exit(void) { casegrade_check_files(); }

/*
 * Whether this call is the one to fail. Each of the first thousand is a candidate. After that, a
 * place in the code is tried on its 1st, 2nd, 4th... call, so that a million calls need few runs.
 */
static bool must_fail(const char *kind, const char *name, void *caller) {
  static unsigned long calls, candidates, calls_by_site[CALL_SITES];
  if (strcmp(kind, fault_kind) != 0) return false;
  unsigned long call = __atomic_add_fetch(&calls, 1, __ATOMIC_RELAXED);
  unsigned long *site = &calls_by_site[(uintptr_t)caller % CALL_SITES];
  if (call > EVERY_CALL_UP_TO) {
    unsigned long here = __atomic_add_fetch(site, 1, __ATOMIC_RELAXED);
    if ((here & (here - 1)) != 0) return false;
  }
  if (__atomic_add_fetch(&candidates, 1, __ATOMIC_RELAXED) != fault_target) return false;
  char number[24];
  snprintf(number, sizeof number, "%lu", call);
  log_event("fault", name, number, current_stack());
  return true;
}

#define ALLOCATOR(type, name, parameters, arguments)                                               \
  type casegrade_##name parameters {                                                               \
    if (!must_fail("allocation", #name, __builtin_return_address(0))) return name arguments;       \
    errno = ENOMEM;                                                                                \
    return NULL;                                                                                   \
  }

ALLOCATOR(void *, malloc, (size_t size), (size))
ALLOCATOR(void *, calloc, (size_t count, size_t size), (count, size))
ALLOCATOR(void *, realloc, (void *block, size_t size), (block, size))
ALLOCATOR(void *, reallocarray, (void *block, size_t count, size_t size), (block, count, size))
ALLOCATOR(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
ALLOCATOR(char *, strdup, (const char *text), (text))
ALLOCATOR(char *, strndup, (const char *text, size_t size), (text, size))

static bool must_refuse_open(const char *opener, void *caller) {
  if (!must_fail("open", opener, caller)) return false;
  errno = EACCES;
  return true;
}

static void watch_file(int descriptor, const char *opener, void *caller) {
  /* It stays full, or code that first empties a file and then reopens it would never notice. */
  static bool is_disk_full;
  if (descriptor < 0) return;
  bool is_for_writing = (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
  if (is_for_writing && must_fail("full-disk", opener, caller)) is_disk_full = true;
  if (is_for_writing && is_disk_full) {
    /* Writes then fail as they really would: not at once, but when the buffer is flushed. */
    int full = open("/dev/full", O_RDWR);
    dup2(full, descriptor);
    close(full);
  }
  struct stat file;
  if (descriptor >= MAX_DESCRIPTORS || fstat(descriptor, &file) != 0) return;
  opened_files[descriptor] =
      (struct opened_file){opener, syscall(SYS_getpid), file.st_dev, file.st_ino, current_stack()};
}

FILE *casegrade_fopen(const char *path, const char *mode) {
  if (must_refuse_open("fopen", __builtin_return_address(0))) return NULL;
  FILE *stream = fopen(path, mode);
  if (stream) watch_file(fileno(stream), "fopen", __builtin_return_address(0));
  return stream;
}

static int open_watched(const char *opener, const char *path, int flags, mode_t mode, void *caller) {
  if (must_refuse_open(opener, caller)) return -1;
  int descriptor = open(path, flags, mode);
  watch_file(descriptor, opener, caller);
  return descriptor;
}

int casegrade_open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
  mode_t mode = creates ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return open_watched("open", path, flags, mode, __builtin_return_address(0));
}

int casegrade_creat(const char *path, mode_t mode) {
  int flags = O_WRONLY | O_CREAT | O_TRUNC;
  return open_watched("creat", path, flags, mode, __builtin_return_address(0));
}

int casegrade_has_fault(void) { return fault_kind[0] != '\0'; }

void casegrade_stop(const char *event, const char *name, const char *detail) {
  log_event(event, name, detail, current_stack());
  for (;;) syscall(SYS_exit_group, EXIT_FAILURE);
}

/* A pointer left in a dead frame makes the leak checker think that its block is still in use. */
__attribute__((noinline)) static void scrub_stack(void) {
  char dead_frames[256 * 1024];
  explicit_bzero(dead_frames, sizeof dead_frames);
}

int __real_main(int argc, char **argv, char **environment);

int __wrap_main(int argc, char **argv, char **environment) {
  int status = __real_main(argc, argv, environment);
  scrub_stack();
  return status;
}

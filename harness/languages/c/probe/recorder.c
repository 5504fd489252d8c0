/*
 * Linked into every program that is checked as it runs. It leaves the proof that the checks ran:
 * a record in .casegrade/probe.log with a "start" line, and an "end" line after the last check.
 *
 * Files are reached by system calls, as a student may have functions named open or write.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#else
#define VALGRIND_DO_LEAK_CHECK
#endif

#include "probe.h"

/* checks/c/probe-log.ts and ../memory-check.ts have the same numbers. */
enum { RECORD_SIZE = 2048, SANITIZER_EXIT_CODE = 86, MAX_ARGUMENTS = 256 };

static const char end_line[] = "\nend - -\n";
enum { END_SIZE = sizeof end_line - 1, END_PLACE = RECORD_SIZE - END_SIZE };

/* Mapped, so that it is written even when the program has no descriptor or permission left. */
static char *record;
/* Shared with the children that the program forks. */
static int *used;
static long first_process;

__attribute__((weak)) void __real___lsan_do_leak_check(void);
__attribute__((weak)) int __real___lsan_do_recoverable_leak_check(void);
__attribute__((weak)) int __asan_report_present(void);
__attribute__((weak)) void casegrade_check_files(void);

void casegrade_log(const char *line, int length) {
  if (!record) return;
  int place = __atomic_fetch_add(used, length, __ATOMIC_RELAXED);
  if (place >= 0 && place + length <= END_PLACE) memcpy(record + place, line, length);
}

/* Opens a file in the nearest .casegrade folder above `path`, which it shortens on the way. */
static long open_above(char *path, const char *name) {
  for (char *slash; (slash = strrchr(path, '/')); *slash = '\0') {
    snprintf(slash, 64, "/.casegrade/%s", name);
    long file = syscall(SYS_openat, AT_FDCWD, path, O_RDWR | O_CREAT | O_APPEND, 0600);
    if (file >= 0) return file;
  }
  return -1;
}

/* A script may have changed the folder before it starts the program, or have moved the program. */
static long open_log(const char *name) {
  char path[PATH_MAX + 64] = "";
  syscall(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", path, PATH_MAX);
  long file = open_above(path, name);
  if (file >= 0 || syscall(SYS_getcwd, path, PATH_MAX) < 0) return file;
  return open_above(strcat(path, "/"), name);
}

int __real_execv(const char *path, char *const arguments[]);

/* Valgrind does not follow a script into the programs that it starts. */
static void start_under_valgrind(int count, char **arguments) {
  const char *options = getenv("CASEGRADE_VALGRIND"), *preloaded = getenv("LD_PRELOAD");
  if (!options) return;
  if (preloaded && strstr(preloaded, "vgpreload")) {
    unsetenv("CASEGRADE_VALGRIND");
    return;
  }
  char script[128], *command[count + 5];
  long log = open_log("valgrind-started.log");
  snprintf(script, sizeof script, "exec $CASEGRADE_VALGRIND --log-fd=%ld \"$@\"", log);
  command[0] = command[3] = "sh";
  command[1] = "-c";
  command[2] = script;
  memcpy(command + 4, arguments, (count + 1) * sizeof *arguments);
  __real_execv("/bin/sh", command);
}

/* Most servers never exit, so their leaks are looked for when the grader stops them. */
static void check_when_stopped(int number) {
  if (syscall(SYS_getpid) == first_process) __real___lsan_do_leak_check();
  syscall(SYS_kill, syscall(SYS_getpid), number);
}

/* Priority 0 comes before every constructor of the program's, and after every destructor. */
__attribute__((constructor(0))) static void start(int count, char **arguments) {
  start_under_valgrind(count, arguments);
  first_process = syscall(SYS_getpid);
  struct sigaction once = {.sa_handler = check_when_stopped, .sa_flags = SA_RESETHAND};
  if (getenv("CASEGRADE_SERVER") && __real___lsan_do_leak_check) sigaction(SIGTERM, &once, NULL);
  char blank[RECORD_SIZE];
  memset(blank, '\n', sizeof blank);
  long log = open_log("probe.log");
  if (log < 0) return;
  bool has_room = syscall(SYS_write, log, blank, sizeof blank) == sizeof blank;
  long size = syscall(SYS_lseek, log, 0L, SEEK_CUR);
  char *all = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, log, 0);
  used = mmap(NULL, sizeof *used, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  syscall(SYS_close, log);
  if (!has_room || all == MAP_FAILED || used == MAP_FAILED) return;
  record = all + size - RECORD_SIZE;
  long parent = syscall(SYS_getppid);
  casegrade_log(blank, snprintf(blank, sizeof blank, "start %ld %ld\n", first_process, parent));
}

/* A child holds its parent's memory and files, and may end without releasing them. */
static bool is_checked(void) { return record && syscall(SYS_getpid) == first_process; }

__attribute__((destructor(0))) static void finish(void) {
  static bool has_begun;
  if (!is_checked() || has_begun || (__asan_report_present && __asan_report_present())) return;
  has_begun = true;
  if (casegrade_check_files) casegrade_check_files();
  if (__real___lsan_do_leak_check) __real___lsan_do_leak_check();
  memcpy(record + END_PLACE, end_line, END_SIZE);
}

/* The linker sends here the calls that end a program without its destructors. */
#define EXIT(name)                                                                                 \
  void __real_##name(int status);                                                                  \
  void __wrap_##name(int status) {                                                                 \
    finish();                                                                                      \
    __real_##name(status);                                                                         \
  }

EXIT(_exit)
EXIT(_Exit)
EXIT(quick_exit)

/* Returns what `resume` needs, should the other program not start. */
static int finish_for_now(void) {
  if (!is_checked()) return -1;
  int before = *used;
  if (casegrade_check_files) casegrade_check_files();
  if (__real___lsan_do_recoverable_leak_check && __real___lsan_do_recoverable_leak_check())
    syscall(SYS_exit_group, SANITIZER_EXIT_CODE);
  VALGRIND_DO_LEAK_CHECK;
  memcpy(record + END_PLACE, end_line, END_SIZE);
  return before;
}

static int resume(int before, int result) {
  if (before < 0 || before > END_PLACE) return result;
  memset(record + before, '\n', RECORD_SIZE - before);
  *used = before;
  return result;
}

#define EXEC(name, parameters, arguments)                                                          \
  int __real_##name parameters;                                                                    \
  int __wrap_##name parameters {                                                                   \
    int before = finish_for_now();                                                                 \
    return resume(before, __real_##name arguments);                                                \
  }

EXEC(execv, (const char *path, char *const list[]), (path, list))
EXEC(execvp, (const char *path, char *const list[]), (path, list))
EXEC(execve, (const char *path, char *const list[], char *const env[]), (path, list, env))
EXEC(execvpe, (const char *path, char *const list[], char *const env[]), (path, list, env))
EXEC(fexecve, (int file, char *const list[], char *const env[]), (file, list, env))

#define EXEC_LIST(name, call)                                                                      \
  int __wrap_##name(const char *path, char *first, ...) {                                          \
    char *list[MAX_ARGUMENTS + 1] = {first};                                                       \
    va_list rest;                                                                                  \
    va_start(rest, first);                                                                         \
    for (int i = 1; i < MAX_ARGUMENTS && list[i - 1]; i++) list[i] = va_arg(rest, char *);         \
    int result = call;                                                                             \
    va_end(rest);                                                                                  \
    return result;                                                                                 \
  }

EXEC_LIST(execl, __wrap_execv(path, list))
EXEC_LIST(execlp, __wrap_execvp(path, list))
EXEC_LIST(execle, __wrap_execve(path, list, va_arg(rest, char **)))

static bool is_ours(const char *name) { return strcmp(name, ".casegrade") == 0; }

/* A program that lists or empties its folder should not meet the one that holds the log. */
#define LISTING(suffix)                                                                            \
  struct dirent##suffix *__real_readdir##suffix(DIR *folder);                                      \
  struct dirent##suffix *__wrap_readdir##suffix(DIR *folder) {                                     \
    struct dirent##suffix *entry = __real_readdir##suffix(folder);                                 \
    return entry && is_ours(entry->d_name) ? __real_readdir##suffix(folder) : entry;               \
  }                                                                                                \
  int __real_scandir##suffix(const char *, struct dirent##suffix ***, void *, void *);             \
  int __wrap_scandir##suffix(const char *path, struct dirent##suffix ***list, void *filter,        \
                             void *order) {                                                        \
    int count = __real_scandir##suffix(path, list, filter, order), kept = 0;                       \
    for (int i = 0; i < count; i++) {                                                              \
      if (is_ours((*list)[i]->d_name)) free((*list)[i]);                                           \
      else (*list)[kept++] = (*list)[i];                                                           \
    }                                                                                              \
    return count < 0 ? count : kept;                                                               \
  }

LISTING()
#ifdef __GLIBC__
LISTING(64)
#endif

/* What the linker puts in place of the sanitizer's switches. */
int casegrade_nothing(void) { return 0; }
const char *casegrade_no_options(void) { return ""; }

#define IGNORED(name) int __wrap_##name(void) __attribute__((alias("casegrade_nothing")));

IGNORED(__lsan_disable)
IGNORED(__lsan_enable)
IGNORED(__lsan_ignore_object)
IGNORED(__lsan_register_root_region)
IGNORED(__lsan_unregister_root_region)
IGNORED(__lsan_do_leak_check)
IGNORED(__lsan_do_recoverable_leak_check)
IGNORED(__asan_unpoison_memory_region)
IGNORED(__asan_set_death_callback)
IGNORED(__sanitizer_set_death_callback)

// Preloaded into an interpreter, in place of the C library's fork. When the language's warm-start
// script forks, the call never returns in the interpreter. It returns in a fresh copy for each run.
#define _GNU_SOURCE
#include "fork-server.h"
#include "case-paths.h"

#include <dlfcn.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// The script sets this just before it forks. A library that forks while it loads gets a real fork.
#define SIGN "CASEGRADE_FORK"
#define IOPRIO_OF_PROCESS 1

// All that a program of the same user can change in a process that it may not trace.
struct conditions {
  struct rlimit limits[RLIM_NLIMITS];
  cpu_set_t cores;
  char scheduling[48];
  long priority, disk_priority;
};

static void read_conditions(struct conditions *now) {
  memset(now, 0, sizeof *now);
  for (int each = 0; each < RLIM_NLIMITS; each++) getrlimit(each, &now->limits[each]);
  sched_getaffinity(0, sizeof now->cores, &now->cores);
  syscall(SYS_sched_getattr, 0, now->scheduling, sizeof now->scheduling, 0);
  now->priority = getpriority(PRIO_PROCESS, 0);
  now->disk_priority = syscall(SYS_ioprio_get, IOPRIO_OF_PROCESS, 0);
}

// Ruby stops its timer's thread for a fork. The kernel lists that for a moment longer.
static bool has_one_thread(void) {
  for (int tries = 0; tries < 50; tries++) {
    struct stat threads;
    if (stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3) return true;
    usleep(1000);
  }
  return false;
}

static bool say_ready(void) {
  struct rusage used;
  if (getrusage(RUSAGE_SELF, &used) < 0) return false;
  double seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec);
  double micros = (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
  struct warm_ready ready = {seconds * 1e3 + micros / 1e3, used.ru_maxrss * 1024};
  return write(WARM_CHANNEL, &ready, sizeof ready) == sizeof ready;
}

static bool receive_request(int64_t *processes, int ends[WARM_ENDS]) {
  union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(WARM_ENDS * sizeof(int))];
  } control;
  struct msghdr message = {.msg_iov = &(struct iovec){processes, sizeof *processes},
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = sizeof control};
  bool is_whole = recvmsg(WARM_CHANNEL, &message, 0) == sizeof *processes &&
                  message.msg_controllen == sizeof control && !(message.msg_flags & MSG_CTRUNC);
  if (is_whole) memcpy(ends, CMSG_DATA(&control.header), WARM_ENDS * sizeof(int));
  return is_whole;
}

// The copy is the supervisor's child, like any program, which the C library's fork cannot do. So
// this does that fork's part too: it renews the thread id that the library keeps, and its locks' list.
static pid_t fork_sibling(pid_t *thread_id) {
  void *locks;
  size_t size;
  bool has_locks = syscall(SYS_get_robust_list, 0, &locks, &size) == 0;
  long flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
  // Processors differ in which of the last two arguments is the thread id. The other is unused.
  pid_t copy = (pid_t)syscall(SYS_clone, flags, NULL, NULL, thread_id, thread_id);
  if (copy == 0 && has_locks) syscall(SYS_set_robust_list, locks, size);
  return copy;
}

// The same as `become` in ../launch.c, where that is not inherited.
static void become_program(int64_t processes, const int ends[WARM_ENDS]) {
  struct rlimit most = {(rlim_t)processes, (rlim_t)processes};
  bool is_ready = setsid() >= 0 && chdir(WORK) == 0 && setrlimit(RLIMIT_NPROC, &most) == 0 &&
                  prctl(PR_SET_DUMPABLE, 1, 0, 0, 0) == 0;
  for (int i = 0; i < 3; i++) is_ready = is_ready && dup2(ends[i], i) == i;
  pid_t answer = is_ready ? getpid() : 0;
  if (write(WARM_CHANNEL, &answer, sizeof answer) < 0 || !is_ready) _exit(1);
  if (dup2(ends[ARGUMENTS_END], WARM_CHANNEL) < 0) _exit(1);
}

// Ending is always safe: the supervisor then starts the program in the plain way.
static void serve(void) {
  pid_t *thread_id = NULL;
  bool can_serve = getppid() == 1 && has_one_thread() &&
                   prctl(PR_GET_TID_ADDRESS, &thread_id, 0, 0, 0) == 0 && thread_id &&
                   *thread_id == getpid() && prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) == 0;
  struct conditions first, now;
  read_conditions(&first);
  if (!can_serve || !say_ready()) _exit(1);
  for (pid_t copy = 1; copy != 0;) {
    int64_t processes;
    int ends[WARM_ENDS];
    if (!receive_request(&processes, ends)) _exit(1);
    read_conditions(&now);
    if (memcmp(&first, &now, sizeof now) != 0) _exit(1);
    copy = fork_sibling(thread_id);
    if (copy < 0) _exit(1);
    if (copy == 0) become_program(processes, ends);
    for (int i = 0; i < WARM_ENDS; i++) close(ends[i]);
  }
}

pid_t fork(void) {
  if (!getenv(SIGN)) return ((pid_t(*)(void))dlsym(RTLD_NEXT, "fork"))();
  unsetenv(SIGN);
  // A handler would leave a note of a program's signal, for every later copy to find.
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &before);
  serve();
  sigprocmask(SIG_SETMASK, &before, NULL);
  return 0;
}

// Starts a program.
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

static struct rlimit own_limit;
// Before Linux 5.14, the limit counts the user's processes outside the sandbox too.
static bool counts_whole_machine;
// The child of vfork shares our memory until its exec succeeds.
static volatile int start_error;

void test_process_limit(void) {
  must(getrlimit(RLIMIT_NPROC, &own_limit), "read the process limit");
  must(setrlimit(RLIMIT_NPROC, &(struct rlimit){2, own_limit.rlim_max}), "set a limit");
  pid_t child = vfork();
  if (child == 0) _exit(0);
  counts_whole_machine = child < 0;
  if (child > 0) waitpid(child, NULL, 0);
  own_limit.rlim_cur = own_limit.rlim_max;
  must(setrlimit(RLIMIT_NPROC, &own_limit), "set a limit");
}

rlim_t process_limit(int64_t allowed) {
  struct sysinfo machine;
  rlim_t others = counts_whole_machine && sysinfo(&machine) == 0 ? machine.procs : 1;
  return MIN((rlim_t)allowed + others, own_limit.rlim_max);
}

// execvp gives a file of unknown format to the shell, which suits a script but not a binary.
static void execute(char **command) {
  if (strchr(command[0], '/')) {
    execv(command[0], command);
    if (errno != ENOEXEC) return;
    char start[80] = "";
    ssize_t size = read(open(command[0], O_RDONLY | O_CLOEXEC), start, sizeof start);
    if (size < 0 || memchr(start, '\0', (size_t)size)) return;
  }
  execvp(command[0], command);
}

// Only the soft limit is set, so a program may raise its own, as it can by hand.
static bool limit_stack(rlim_t bytes) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) < 0) return false;
  limit.rlim_cur = MIN(bytes, limit.rlim_max);
  return setrlimit(RLIMIT_STACK, &limit) == 0;
}

static _Noreturn void become(const struct request *request, const int ends[3]) {
  rlim_t processes = process_limit(request->limits.processes);
  sigset_t none;
  sigemptyset(&none);
  bool is_ready = setsid() >= 0 && chdir(WORK) == 0 && sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
                  setrlimit(RLIMIT_NPROC, &(struct rlimit){processes, processes}) == 0 &&
                  limit_stack((rlim_t)request->limits.stack);
  for (int i = 0; i < 3; i++) is_ready = is_ready && dup2(ends[i], i) == i;
  if (request->input == ON_TERMINAL) is_ready = is_ready && ioctl(0, TIOCSCTTY, 0) == 0;
  // Before the exec, which would otherwise follow a link into PRIVATE.
  if (is_ready && drop_capabilities()) {
    execute(request->command);
    start_error = errno;
  } else {
    start_error = -errno;
  }
  _exit(127);
}

// Sets `error` to why the command is no program that can be run, or to 0.
pid_t launch(const struct request *request, const int ends[3], int *error) {
  char **own_environment = environ;
  environ = request->environment;
  start_error = 0;
  pid_t program = vfork();
  if (program == 0) become(request, ends);
  environ = own_environment;
  must(program, "start a process");
  *error = start_error;
  // These are the machine's failures, and must not be taken for the program's.
  if (*error < 0 || *error == ENOMEM || *error == ENFILE || *error == EAGAIN) {
    errno = MAX(*error, -*error);
    fail("start a program");
  }
  for (int i = 0; i < 3; i++) close(ends[i]);
  return program;
}

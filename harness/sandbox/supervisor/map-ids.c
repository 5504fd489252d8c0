// The first step under root, outside the sandbox: supervisor UID_MAP GID_MAP bwrap ARGS...
//
// Root must still be root while bubblewrap mounts, to reach what is under its home, and the
// supervisor must then be able to become nobody. A user namespace of bubblewrap's own would hold
// only one of the two, so this makes one that holds every id, and runs bubblewrap in it.
#include "supervisor.h"

#include <sched.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void write_map(pid_t process, const char *name, const char *map) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", (int)process, name);
  if (!write_text(path, map)) fail("map user ids");
}

void run_with_ids(const char *uid_map, const char *gid_map, char **command) {
  int gate[2], status;
  must(pipe(gate), "make a pipe");
  pid_t self = getpid();
  // Only a process that stays outside the namespace may give it more than one id.
  if (must(fork(), "start a process") == 0) {
    close(gate[1]);
    char go;
    if (read(gate[0], &go, 1) != 1) _exit(1);
    write_map(self, "uid_map", uid_map);
    write_map(self, "gid_map", gid_map);
    _exit(0);
  }
  must(unshare(CLONE_NEWUSER), "make a user namespace");
  write_all(gate[1], "", 1);
  if (wait(&status) < 0 || status != 0) _exit(1);
  close(gate[0]);
  close(gate[1]);
  execv(command[0], command);
  fail("start bubblewrap");
}

// Finishes the world that bubblewrap began. Every program inherits it, so it is paid for once.
#include "supervisor.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// To mount, to enter PRIVATE and what a program has locked, and to measure any program.
#define KEPT (1u << CAP_SYS_ADMIN | 1u << CAP_DAC_OVERRIDE | 1u << CAP_SYS_PTRACE)

static long set_capabilities(uint32_t set) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct data[2] = {{.effective = set, .permitted = set}};
  return syscall(SYS_capset, &header, data);
}

bool drop_capabilities(void) { return set_capabilities(0) == 0; }

static void hide_from_programs(int folder, const char *name, void *unused) {
  (void)unused;
  int fd = atoi(name);
  if (fd >= CHANNEL && fd != folder) fcntl(fd, F_SETFD, FD_CLOEXEC);
}

static void seal_descriptors(void) {
  int folder = (int)must(open("/proc/self/fd", O_RDONLY | O_DIRECTORY), "list its descriptors");
  for_each_entry(folder, hide_from_programs, NULL);
  close(folder);
  must(fcntl(CHANNEL, F_SETFL, 0), "find the grader");
}

static void fill_root(void) {
  static const char *const links[][2] = {
      {"/tmp", CASE "/tmp"},
      {"/dev/shm", CASE "/shm"},
      {"/dev/tty", TERMINALS "/0"},
      {"/dev/fd", "/proc/self/fd"},
      {"/dev/stdin", "/proc/self/fd/0"},
      {"/dev/stdout", "/proc/self/fd/1"},
      {"/dev/stderr", "/proc/self/fd/2"},
  };
  for (size_t i = 0; i < COUNT(links); i++) must(symlink(links[i][1], links[i][0]), "make a link");
  // These fail, harmlessly, where the assignment has made the machine's own /etc readable.
  mkdir("/etc", 0755);
  if (access("/etc/passwd", F_OK) < 0) {
    write_text("/etc/passwd", "student:x:65534:65534:student:/tmp:/bin/sh\n");
    write_text("/etc/group", "student:x:65534:\n");
    write_text("/etc/hosts", "127.0.0.1 localhost sandbox\n::1 localhost\n");
  }
  // A program has the same user id, but cannot change a mode on a read-only mount.
  must(mkdir(PRIVATE, 0), "make its own folder");
  must(mkdir(STORE, 0755), "make its own folder");
  must(mkdir(TERMINALS, 0755), "make a folder for terminals");
  must(mkdir(CASE, 0755), "make the program's folder");
  must(mount("store", STORE, "tmpfs", MS_NOSUID | MS_NODEV, "size=100%"), "mount a tmpfs");
  unsigned long read_only = MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NODEV;
  must(mount(NULL, "/", NULL, read_only, NULL), "make the root read-only");
}

static void limit_to(int resource, rlim_t soft, rlim_t hard) {
  struct rlimit limit;
  must(getrlimit(resource, &limit), "read a limit");
  limit.rlim_max = MIN(limit.rlim_max, hard);
  limit.rlim_cur = MIN(limit.rlim_max, soft);
  must(setrlimit(resource, &limit), "set a limit");
}

static void steady_conditions(void) {
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
  personality(ADDR_NO_RANDOMIZE);
  // One byte, because a crash reporter that takes cores through a pipe ignores a limit of 0.
  limit_to(RLIMIT_CORE, 1, 1);
  limit_to(RLIMIT_STACK, 8 << 20, RLIM_INFINITY);
  limit_to(RLIMIT_NOFILE, 1024, 4096);
  // Should the machine run out of memory, let it choose a program and not the grader.
  write_text("/proc/self/oom_score_adj", "1000");
  // A connection in TIME_WAIT would keep its port from the next case. Under root, bubblewrap has
  // covered these settings, which is needless once root is given up.
  umount2("/proc/sys", MNT_DETACH);
  write_text("/proc/sys/net/ipv4/tcp_max_tw_buckets", "0");
}

static void give_up_privileges(void) {
  for (int capability = 0; prctl(PR_CAPBSET_DROP, capability, 0, 0, 0) == 0;) capability++;
  if (getuid() == 0) {
    must(prctl(PR_SET_KEEPCAPS, 1, 0, 0, 0), "keep its capabilities");
    must(setgroups(0, NULL), "leave root's groups");
    must(setresgid(NOBODY, NOBODY, NOBODY), "leave root's group");
    must(setresuid(NOBODY, NOBODY, NOBODY), "give up root");
  }
  must(set_capabilities(KEPT), "drop capabilities");
  must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "forbid new privileges");
  must(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "forbid tracing");
  // Last, because a change of user clears it.
  must(prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0), "tie its life to bubblewrap's");
}

void confine_self(void) {
  // Anywhere else, kill(-1) would reach the user's own processes.
  if (getpid() != 1) fail("start, as it is not process 1 of a sandbox");
  umask(022);
  seal_descriptors();
  fill_root();
  steady_conditions();
  give_up_privileges();
  install_filter();
}

// The seccomp filter. It refuses the few calls that would get around a limit or a namespace.
#include "supervisor.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#if defined(__x86_64__)
#define NATIVE AUDIT_ARCH_X86_64
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
#define NATIVE AUDIT_ARCH_AARCH64
#elif defined(__riscv) && __riscv_xlen == 64
#define NATIVE AUDIT_ARCH_RISCV64
#else
#error "the sandbox supports x86-64, ARM64 and RISC-V 64"
#endif

// New calls have one number everywhere, which old headers may not know.
enum { IO_URING_SETUP = 425, CLONE3 = 435, MEMFD_SECRET = 447, FIRST_X32_CALL = 0x40000000 };

struct calls {
  uint32_t architecture, clone, unshare, prlimit, socket, ioctl;
  uint32_t absent[10];
};

// Absent are: keyrings, which outlive a case; memory that belongs to no process; clone3, whose
// flags a filter cannot read; and large parts of the kernel that no coursework needs.
static const struct calls architectures[] = {
    {NATIVE, SYS_clone, SYS_unshare, SYS_prlimit64, SYS_socket, SYS_ioctl,
     {SYS_add_key, SYS_request_key, SYS_keyctl, SYS_memfd_create, MEMFD_SECRET, CLONE3,
      IO_URING_SETUP, SYS_bpf, SYS_perf_event_open, SYS_userfaultfd}},
#ifdef __x86_64__
    // The same for 32-bit programs, which courses in assembly still write.
    {AUDIT_ARCH_I386, 120, 310, 340, 359, 54,
     {286, 287, 288, 356, MEMFD_SECRET, CLONE3, IO_URING_SETUP, 357, 336, 374}},
#endif
};
#define I386_SOCKETCALL 102

static struct sock_filter program[160];
static unsigned short length;

static void emit(uint16_t code, uint32_t value, uint8_t skip_if_true, uint8_t skip_if_false) {
  program[length++] = (struct sock_filter){code, skip_if_true, skip_if_false, value};
}

static void load(size_t offset) { emit(BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0); }
static void allow(void) { emit(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0); }
static void refuse(uint32_t error) { emit(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error, 0, 0); }

static void refuse_if(uint16_t test, uint32_t value, uint32_t error) {
  emit(BPF_JMP | test | BPF_K, value, 0, 1);
  refuse(error);
}

// What is emitted from here to `end_if` runs only if the loaded word equals `value`.
static unsigned short if_equal(uint32_t value) {
  emit(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 0);
  return length;
}

static void end_if(unsigned short start) { program[start - 1].jf = (uint8_t)(length - start); }

static void refuse_by_argument(uint32_t call, size_t index, uint16_t test, uint32_t value) {
  unsigned short start = if_equal(call);
  load(offsetof(struct seccomp_data, args) + index * sizeof(uint64_t));
  refuse_if(test, value, EPERM);
  allow();
  end_if(start);
}

// Some other families, such as vsock, reach past a network namespace.
static void allow_local_sockets(uint32_t call) {
  static const uint32_t families[] = {AF_UNIX, AF_INET, AF_INET6, AF_NETLINK};
  unsigned short start = if_equal(call);
  load(offsetof(struct seccomp_data, args[0]));
  for (size_t i = 0; i < COUNT(families); i++) {
    emit(BPF_JMP | BPF_JEQ | BPF_K, families[i], 0, 1);
    allow();
  }
  refuse(EAFNOSUPPORT);
  end_if(start);
}

static void filter_calls(const struct calls *calls) {
  load(offsetof(struct seccomp_data, nr));
  refuse_if(BPF_JGE, FIRST_X32_CALL, ENOSYS);
  for (size_t i = 0; i < COUNT(calls->absent); i++) refuse_if(BPF_JEQ, calls->absent[i], ENOSYS);
  // It passes the family in memory, where a filter cannot look.
  if (calls->architecture == AUDIT_ARCH_I386) refuse_if(BPF_JEQ, I386_SOCKETCALL, ENOSYS);
  // A new user namespace would give the program capabilities again.
  refuse_by_argument(calls->clone, 0, BPF_JSET, CLONE_NEWUSER);
  refuse_by_argument(calls->unshare, 0, BPF_JSET, CLONE_NEWUSER);
  // The one way in which a process without capabilities can hinder process 1 of the same user.
  refuse_by_argument(calls->prlimit, 0, BPF_JEQ, 1);
  // It would put one of the kernel's drivers for modems and the like behind the terminal.
  refuse_by_argument(calls->ioctl, 1, BPF_JEQ, TIOCSETD);
  allow_local_sockets(calls->socket);
  allow();
}

void install_filter(void) {
  load(offsetof(struct seccomp_data, arch));
  for (size_t i = 0; i < COUNT(architectures); i++) {
    unsigned short start = if_equal(architectures[i].architecture);
    filter_calls(&architectures[i]);
    end_if(start);
  }
  refuse(ENOSYS);
  struct sock_fprog filter = {length, program};
  must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0, 0), "install a seccomp filter");
}

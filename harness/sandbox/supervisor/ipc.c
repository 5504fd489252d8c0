// What the kernel holds for a program outside its processes: System V objects, queues and sockets.
#include "supervisor.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <unistd.h>

#define QUEUES STORE "/queues"
// What the kernel spends on one message or semaphore, and at most on one socket's usual buffer.
#define OBJECT_BYTES 64
#define SOCKET_BYTES (256 << 10)
// A socket's fill cannot be read cheaply, so only a number that no right program has is charged.
#define FREE_SOCKETS 1024

struct usage {
  struct shm_info segments;
  struct msginfo messages;
  struct seminfo semaphores;
};

static struct usage read_usage(void) {
  struct usage usage = {0};
  shmctl(0, SHM_INFO, (struct shmid_ds *)&usage.segments);
  msgctl(0, MSG_INFO, (struct msqid_ds *)&usage.messages);
  semctl(0, 0, SEM_INFO, &usage.semaphores);
  return usage;
}

// The size of this folder grows with each POSIX message queue.
static off_t queues_size(void) {
  struct stat folder;
  return stat(QUEUES, &folder) == 0 ? folder.st_size : 0;
}

static off_t size_without_queues;

void start_ipc(void) {
  mkdir(QUEUES, 0700);
  // This fails only on a kernel that has no such queues.
  mount("queues", QUEUES, "mqueue", MS_NOSUID | MS_NODEV, NULL);
  size_without_queues = queues_size();
}

void renew_ipc_if_used(void) {
  struct usage usage = read_usage();
  bool is_used = usage.segments.used_ids || usage.messages.msgpool || usage.semaphores.semusz ||
                 queues_size() != size_without_queues;
  if (!is_used) return;
  umount2(QUEUES, MNT_DETACH);
  must(unshare(CLONE_NEWIPC), "make a new IPC namespace");
  start_ipc();
}

int64_t shared_segment_bytes(void) {
  struct shm_info segments = read_usage().segments;
  return (int64_t)(segments.shm_rss + segments.shm_swp) * getpagesize();
}

int64_t kernel_buffer_bytes(void) {
  struct usage usage = read_usage();
  char text[128];
  read_text(AT_FDCWD, "/proc/net/sockstat", text, sizeof text);
  int64_t sockets = number_after(text, "sockets: used") - FREE_SOCKETS;
  int64_t objects = (int64_t)usage.messages.msgmap + usage.semaphores.semaem;
  return usage.messages.msgtql + objects * OBJECT_BYTES + MAX(sockets, 0) * SOCKET_BYTES;
}

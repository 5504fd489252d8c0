// Gives each run a fresh CASE: a tmpfs of the allowed size that holds the workspace's files.
#include "supervisor.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

// Under an overlay, the tmpfs is mounted here instead.
#define UPPER STORE "/upper"
#define FLAGS (MS_NOSUID | MS_NODEV | MS_NOATIME)
// An empty file costs memory too, so the disk limit allows one entry for each of these.
#define BYTES_PER_ENTRY 4096
#define LEAST_ENTRIES 1024

static struct {
  const char *tmpfs; // NULL while nothing is mounted
  int64_t workspace, disk, capacity, overlay_bytes;
  bool is_watched;
} mounted;

static bool can_overlay;
// Reports every change below CASE. A folder that a run left untouched serves the next run too.
static int changes;

void start_case_folders(void) {
  changes = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  must(mkdir(UPPER, 0755), "make its own folder");
  // Without these attributes (before Linux 6.6), an overlay cannot replace a given folder.
  can_overlay = setxattr(UPPER, "user.test", "", 0, 0) == 0;
}

static void watch_folder(int folder) {
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", folder);
  uint32_t events = IN_ALL_EVENTS & ~(uint32_t)(IN_ACCESS | IN_OPEN | IN_CLOSE_NOWRITE);
  if (mounted.is_watched) mounted.is_watched = inotify_add_watch(changes, path, events) >= 0;
}

static bool is_untouched(void) {
  int pending;
  return mounted.is_watched && ioctl(changes, FIONREAD, &pending) == 0 && pending == 0;
}

static void unmount(void) {
  if (!mounted.tmpfs) return;
  must(umount2(CASE, MNT_DETACH), "unmount a case's folder");
  if (mounted.overlay_bytes) must(umount2(UPPER, MNT_DETACH), "unmount a case's folder");
  mounted.tmpfs = NULL;
  mounted.is_watched = false;
}

void release_case_folder(int64_t workspace) {
  if (mounted.workspace == workspace) unmount();
}

static void mount_tmpfs(const char *path) {
  must(mount("case", path, "tmpfs", FLAGS, "size=100%,mode=755"), "mount a tmpfs");
  mounted.tmpfs = path;
}

static bool mount_overlay(int64_t workspace) {
  mount_tmpfs(UPPER);
  must(mkdir(UPPER "/files", 0755), "make an overlay's folders");
  must(mkdir(UPPER "/work", 0755), "make an overlay's folders");
  char options[256];
  snprintf(options, sizeof options,
           "userxattr,lowerdir=%s,upperdir=" UPPER "/files,workdir=" UPPER "/work",
           tree_path(workspace));
  can_overlay = mount("case", CASE, "overlay", FLAGS, options) == 0;
  if (!can_overlay) must(umount2(UPPER, MNT_DETACH), "unmount a case's folder");
  return can_overlay;
}

static void link_host_folder(int unused, const char *name, void *tmp) {
  (void)unused;
  char target[sizeof HOST_TMP + NAME_MAX + 1];
  snprintf(target, sizeof target, HOST_TMP "/%s", name);
  must(symlinkat(target, *(int *)tmp, name), "link a readable folder");
}

static void make_temporary_folder(int root, const char *name, const char *linked) {
  must(mkdirat(root, name, 0755), "make a temporary folder");
  int folder = (int)must(open_folder(root, name), "open a temporary folder");
  int host = linked ? open_folder(AT_FDCWD, linked) : -1;
  if (host >= 0) {
    for_each_entry(host, link_host_folder, &folder);
    close(host);
  }
  watch_folder(folder);
  close(folder);
}

static struct statfs usage(void) {
  struct statfs facts;
  must(statfs(mounted.tmpfs, &facts), "measure a case's folder");
  return facts;
}

// The size is set last, so that the limit counts only what the program adds.
static void cap_size(void) {
  struct statfs given = usage();
  int64_t bytes = (int64_t)(given.f_blocks - given.f_bfree) * given.f_bsize;
  int64_t entries = (int64_t)(given.f_files - given.f_ffree);
  mounted.capacity = bytes + mounted.disk + mounted.overlay_bytes;
  char options[64];
  snprintf(options, sizeof options, "size=%" PRId64 ",nr_inodes=%" PRId64, MAX(mounted.capacity, 1),
           entries + MAX(mounted.disk / BYTES_PER_ENTRY, LEAST_ENTRIES));
  must(mount(NULL, mounted.tmpfs, NULL, MS_REMOUNT | FLAGS, options), "limit a case's folder");
}

// They come first on the PATH, so a program that could add to them could replace any command.
static void protect_tools(void) {
  if (access(CASE "/tools", F_OK) < 0) return;
  must(mount(CASE "/tools", CASE "/tools", NULL, MS_BIND, NULL), "protect a run's tools");
  must(mount(NULL, CASE "/tools", NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | FLAGS, NULL),
       "protect a run's tools");
}

void prepare_case_folder(const struct request *request) {
  bool is_same = mounted.workspace == request->workspace && mounted.disk == request->limits.disk;
  if (is_same && !request->has_own_files && is_untouched()) return;

  unmount();
  bool is_overlay = request->overlay_bytes && can_overlay && mount_overlay(request->workspace);
  if (!is_overlay) mount_tmpfs(CASE);
  mounted.workspace = request->workspace;
  mounted.disk = request->limits.disk;
  mounted.overlay_bytes = is_overlay ? request->overlay_bytes : 0;
  mounted.is_watched = !is_overlay && !request->has_own_files && !request->collects_changes &&
                       !request->collected_paths[0];

  int root = (int)must(open_folder(AT_FDCWD, CASE), "open a case's folder");
  if (!is_overlay) copy_tree(request->workspace, root, watch_folder);
  if (request->has_own_files) {
    copy_tree(OWN_FILES, root, NULL);
    protect_tools();
  }
  make_temporary_folder(root, "tmp", HOST_TMP);
  make_temporary_folder(root, "shm", NULL);
  watch_folder(root);
  close(root);
  cap_size();
  for (char stale[4096]; read(changes, stale, sizeof stale) > 0;) continue;
}

// An overlay copies a given file when the program changes it, and has that much spare room. Once
// the spare room is in use, only a run on a plain copy can tell whether the limit was reached.
enum disk_state case_disk_state(void) {
  if (is_untouched()) return DISK_HAS_ROOM;
  struct statfs facts = usage();
  int64_t room = (int64_t)facts.f_bfree * facts.f_bsize - mounted.overlay_bytes;
  if (room > 0 && facts.f_ffree > 0) return DISK_HAS_ROOM;
  return mounted.overlay_bytes ? DISK_NEEDS_COPY : DISK_FULL;
}

int64_t case_capacity(void) { return mounted.capacity; }

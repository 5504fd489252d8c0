// The store of file trees. A build can leave links in a tree, so no path here is ever followed
// through one.
#include "supervisor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// A tree's files are in the folder "work" below this, so that it can be an overlay's lower layer.
const char *tree_path(int64_t tree) {
  static char path[64];
  snprintf(path, sizeof path, STORE "/%" PRId64, tree);
  return path;
}

int open_folder(int parent, const char *name) {
  return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

// It reads the entries itself, as opendir would take 32 KB for each level of a deep tree.
void for_each_entry(int folder, void (*visit)(int, const char *, void *), void *context) {
  union {
    struct dirent64 aligned;
    char bytes[1024];
  } buffer;
  lseek(folder, 0, SEEK_SET);
  for (long size; (size = syscall(SYS_getdents64, folder, &buffer, sizeof buffer)) > 0;) {
    for (long at = 0; at < size;) {
      const char *name = buffer.bytes + at + offsetof(struct dirent64, d_name);
      unsigned short length;
      memcpy(&length, buffer.bytes + at + offsetof(struct dirent64, d_reclen), sizeof length);
      at += length;
      if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) visit(folder, name, context);
    }
  }
}

static void remove_entry(int parent, const char *name, void *unused) {
  if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) return;
  int folder = (int)must(open_folder(parent, name), "remove a folder");
  // Removing entries can disturb a listing, so it is read until the folder is empty.
  while (unlinkat(parent, name, AT_REMOVEDIR) < 0) {
    if (errno != ENOTEMPTY) fail("remove a folder");
    for_each_entry(folder, remove_entry, unused);
  }
  close(folder);
}

// Each `place_` function replaces whatever else has that name.
static int place_folder(int parent, const char *name) {
  int folder = open_folder(parent, name);
  if (folder >= 0) return folder;
  remove_entry(parent, name, NULL);
  must(mkdirat(parent, name, 0755), "make a folder");
  return (int)must(open_folder(parent, name), "open a folder");
}

static int place_file(int parent, const char *name, mode_t mode) {
  remove_entry(parent, name, NULL);
  return (int)must(openat(parent, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode),
                   "make a file");
}

static void place_link(int parent, const char *name, const char *target) {
  remove_entry(parent, name, NULL);
  must(symlinkat(target, parent, name), "make a link");
}

// A call of its own, because the umask would take away what a build has allowed.
static void set_unusual_mode(int fd, mode_t mode, mode_t usual) {
  if (mode != usual) must(fchmod(fd, mode), "set a mode");
}

static void finish_file(int file, mode_t mode, struct timespec time) {
  set_unusual_mode(file, mode, mode & 0755);
  must(futimens(file, (struct timespec[]){time, time}), "date a file");
  close(file);
}

// Opens the folder that holds `path`, and points `name` at the last part. -1 if there is none.
int open_parent(int root, const char *path, bool create, const char **name) {
  int folder = open_folder(root, ".");
  for (const char *slash; folder >= 0 && (slash = strchr(path, '/')); path = slash + 1) {
    char part[NAME_MAX + 2];
    snprintf(part, sizeof part, "%.*s", (int)(slash - path), path);
    int next = create ? place_folder(folder, part) : open_folder(folder, part);
    close(folder);
    folder = next;
  }
  *name = path;
  return folder;
}

// A path that starts with a slash lies beside the program's folder, and not in it.
static void receive_entry(int top, int root, struct timespec time) {
  int64_t kind = receive_number();
  mode_t mode = (mode_t)receive_number();
  char *path = receive_text();
  const char *name;
  bool is_beside = path[0] == '/';
  int parent = (int)must(open_parent(is_beside ? top : root, path + is_beside, true, &name),
                         "open a folder");
  if (kind == ENTRY_FOLDER) {
    int folder = place_folder(parent, name);
    set_unusual_mode(folder, mode, 0755);
    close(folder);
  } else if (kind == ENTRY_LINK) {
    char *target = receive_text();
    place_link(parent, name, target);
    free(target);
  } else {
    int file = place_file(parent, name, mode);
    receive_into(file);
    finish_file(file, mode, time);
  }
  close(parent);
  free(path);
}

void receive_tree(int64_t tree) {
  // One time for all, a little in the past, so that `make` does not depend on the order of writing.
  struct timespec written = {time(NULL) - 10, 0};
  int top = place_folder(AT_FDCWD, tree_path(tree));
  int root = place_folder(top, "work");
  for (int64_t left = receive_number(); left > 0; left--) receive_entry(top, root, written);
  close(root);
  close(top);
}

void drop_tree(int64_t tree) { remove_entry(AT_FDCWD, tree_path(tree), NULL); }

struct copying {
  int destination;
  void (*made_folder)(int folder);
};

static void copy_link(int parent, const char *name, int destination) {
  static char target[PATH_MAX];
  target[must(readlinkat(parent, name, target, sizeof target - 1), "read a link")] = '\0';
  place_link(destination, name, target);
}

static void copy_entry(int parent, const char *name, void *context) {
  const struct copying *copying = context;
  int source = openat(parent, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
  if (source < 0 && errno == ELOOP) {
    copy_link(parent, name, copying->destination);
    return;
  }
  struct stat facts;
  must(fstat((int)must(source, "open a stored file"), &facts), "examine a stored file");
  if (S_ISDIR(facts.st_mode)) {
    struct copying below = {place_folder(copying->destination, name), copying->made_folder};
    for_each_entry(source, copy_entry, &below);
    set_unusual_mode(below.destination, facts.st_mode & 0777, 0755);
    if (below.made_folder) below.made_folder(below.destination);
    close(below.destination);
  } else {
    int file = place_file(copying->destination, name, facts.st_mode & 0777);
    for (off_t done = 0; done < facts.st_size;) {
      must(sendfile(file, source, &done, (size_t)(facts.st_size - done)), "copy a file");
    }
    finish_file(file, facts.st_mode & 0777, facts.st_mtim);
  }
  close(source);
}

void copy_tree(int64_t tree, int destination, void (*made_folder)(int folder)) {
  int top = (int)must(open_folder(AT_FDCWD, tree_path(tree)), "find a workspace");
  for_each_entry(top, copy_entry, &(struct copying){destination, made_folder});
  close(top);
}

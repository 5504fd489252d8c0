// Sends back the files that a request asks for. Every process of the run has ended by now.
#include "supervisor.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_DEPTH 200
#define LARGEST_FILE INT32_MAX

// Files count by their apparent size, so sparse files and hard links cannot flood the grader.
static int64_t room;
static bool is_complete;
static char path[PATH_MAX];

// A folder, with its counterparts in the request's own files and in the workspace (or -1).
struct level {
  int given[2];
  size_t path_length;
  int depth;
  bool is_empty;
};

static bool announce(const char *name, int64_t size) {
  int64_t cost = size + (int64_t)strlen(name);
  if (cost > room || size > LARGEST_FILE) return is_complete = false;
  room -= cost;
  reply(REPLY_PATH, name, strlen(name));
  return true;
}

static int open_file(int folder, const char *name) {
  return (int)must(openat(folder, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC), "open a file");
}

static void send_file(int folder, const char *name, const char *as, const struct stat *facts) {
  if (!announce(as, facts->st_size)) return;
  int file = open_file(folder, name);
  enum entry_kind kind = facts->st_mode & S_IXUSR ? ENTRY_PROGRAM : ENTRY_FILE;
  reply_from(REPLY_ENTRY + kind, file, facts->st_size);
  close(file);
}

static bool examine(int folder, const char *name, struct stat *facts) {
  return folder >= 0 && fstatat(folder, name, facts, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool has_same_bytes(int folder, int given, const char *name) {
  static char ours[1 << 15], theirs[1 << 15];
  int file = open_file(folder, name), original = open_file(given, name);
  ssize_t size;
  do size = read(file, ours, sizeof ours);
  while (size > 0 && read(original, theirs, sizeof theirs) == size &&
         memcmp(ours, theirs, (size_t)size) == 0);
  close(file);
  close(original);
  return size == 0;
}

static void send_link_if_changed(int folder, int given, const char *name) {
  static char target[PATH_MAX], original[PATH_MAX];
  ssize_t size = must(readlinkat(folder, name, target, sizeof target), "read a link");
  bool is_same = readlinkat(given, name, original, sizeof original) == size &&
                 memcmp(target, original, (size_t)size) == 0;
  if (!is_same && announce(path, size)) reply(REPLY_ENTRY + ENTRY_LINK, target, (size_t)size);
}

static void send_if_changed(int folder, const char *name, void *context);

// Tells whether the folder is empty.
static bool send_changes_below(int parent, const char *name, const struct level *above) {
  struct level level = {{-1, -1}, strlen(path), above->depth + 1, true};
  int folder = open_folder(parent, name);
  if (folder < 0) return false;
  for (int i = 0; i < 2; i++) level.given[i] = open_folder(above->given[i], name);
  for_each_entry(folder, send_if_changed, &level);
  for (int i = 0; i < 2; i++) close(level.given[i]);
  close(folder);
  return level.is_empty;
}

static void send_if_changed(int folder, const char *name, void *context) {
  struct level *level = context;
  level->is_empty = false;
  size_t space = sizeof path - level->path_length;
  int length = snprintf(path + level->path_length, space, level->path_length ? "/%s" : "%s", name);
  struct stat facts, original = {0};
  if ((size_t)length >= space || level->depth > MOST_DEPTH || !examine(folder, name, &facts)) {
    is_complete = false;
    return;
  }
  int given = level->given[0];
  if (!examine(given, name, &original)) examine(given = level->given[1], name, &original);

  if (S_ISDIR(facts.st_mode)) {
    bool is_new = send_changes_below(folder, name, level) && !S_ISDIR(original.st_mode);
    if (is_new && announce(path, 0)) reply(REPLY_ENTRY + ENTRY_FOLDER, "", 0);
  } else if (S_ISLNK(facts.st_mode)) {
    send_link_if_changed(folder, given, name);
  } else if (S_ISREG(facts.st_mode)) {
    bool is_same = ((facts.st_mode ^ original.st_mode) & (S_IFMT | S_IXUSR)) == 0 &&
                   facts.st_size == original.st_size && has_same_bytes(folder, given, name);
    if (!is_same) send_file(folder, name, path, &facts);
  }
}

static void send_changes(int root, int64_t workspace) {
  struct level top = {{-1, -1}, 0, 0, true};
  top.given[0] = open_folder(AT_FDCWD, tree_path(OWN_FILES));
  top.given[1] = open_folder(AT_FDCWD, tree_path(workspace));
  path[0] = '\0';
  send_changes_below(root, "work", &top);
  for (int i = 0; i < 2; i++) close(top.given[i]);
}

static void send_named(int root, char **paths) {
  int work = open_folder(root, "work");
  for (; work >= 0 && *paths; paths++) {
    const char *name;
    struct stat facts;
    int folder = open_parent(work, *paths, false, &name);
    if (examine(folder, name, &facts) && S_ISREG(facts.st_mode)) {
      send_file(folder, name, *paths, &facts);
    }
    close(folder);
  }
  close(work);
}

// False if something was left out because it is larger than the disk limit allows.
bool collect_files(const struct request *request) {
  if (!request->collects_changes && !request->collected_paths[0]) return true;
  // A megabyte for the names, so that a file of the largest allowed size still fits.
  room = case_capacity() + (1 << 20);
  is_complete = true;
  int root = (int)must(open_folder(AT_FDCWD, CASE), "open a case's folder");
  if (request->collects_changes) send_changes(root, request->workspace);
  else send_named(root, request->collected_paths);
  close(root);
  return is_complete;
}

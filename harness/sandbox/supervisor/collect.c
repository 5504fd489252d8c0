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
// The grader holds each name in memory, with the names of the folders above it.
#define ROOM_FOR_NAMES (64 << 20)
#define BYTES_PER_FOLDER 32

// Files count by their apparent size, so sparse files and hard links cannot flood the grader.
static int64_t room, room_for_names;
static bool is_complete;
static char path[PATH_MAX];

// A folder, with its counterparts in the request's own files and in the workspace (or -1).
struct level {
  int folder, given[2];
  size_t path_length;
  int depth;
  bool is_empty;
};

static bool announce(const char *name, int64_t size) {
  int64_t name_cost = 0;
  for (const char *at = name; *at; at++) name_cost += *at == '/' ? BYTES_PER_FOLDER : 1;
  if (size > room || size > LARGEST_FILE || name_cost > room_for_names) return is_complete = false;
  room -= size;
  room_for_names -= name_cost;
  reply(REPLY_PATH, name, strlen(name));
  return true;
}

static int open_file(int folder, const char *name) {
  return (int)must(openat(folder, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC), "open a file");
}

static bool send_file(int folder, const char *name, const char *as, const struct stat *facts) {
  if (!announce(as, facts->st_size)) return false;
  int file = open_file(folder, name);
  enum entry_kind kind = facts->st_mode & S_IXUSR ? ENTRY_PROGRAM : ENTRY_FILE;
  reply_from(REPLY_ENTRY + kind, file, 0, facts->st_size);
  close(file);
  return true;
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

static void send_mode_if_unusual(const struct stat *facts) {
  uint32_t mode = facts->st_mode & 0777;
  bool is_usual = mode == 0755 || (mode == 0644 && S_ISREG(facts->st_mode));
  if (!is_usual && announce(path, 0)) reply(REPLY_MODE, &mode, sizeof mode);
}

// Makes `path` that of an entry of this folder. False if it is too long.
static bool point_at(const struct level *level, const char *name) {
  size_t space = sizeof path - level->path_length;
  int length = snprintf(path + level->path_length, space, level->path_length ? "/%s" : "%s", name);
  return (size_t)length < space;
}

static void send_if_removed(int given, const char *name, void *context) {
  const struct level *level = context;
  struct stat original, facts;
  bool is_covered = given == level->given[1] && examine(level->given[0], name, &original);
  if (is_covered || !examine(given, name, &original)) return;
  bool is_there = examine(level->folder, name, &facts) &&
                  (facts.st_mode & S_IFMT) == (original.st_mode & S_IFMT);
  if (!is_there && point_at(level, name)) reply(REPLY_REMOVED, path, strlen(path));
}

static void send_if_changed(int folder, const char *name, void *context);

// Tells whether the folder is empty.
static bool send_changes_below(int parent, const char *name, const struct level *above) {
  struct level level = {open_folder(parent, name), {-1, -1}, strlen(path), above->depth + 1, true};
  for (int i = 0; i < 2; i++) level.given[i] = open_folder(above->given[i], name);
  for (int i = 0; i < 2; i++) for_each_entry(level.given[i], send_if_removed, &level);
  for_each_entry(level.folder, send_if_changed, &level);
  for (int i = 0; i < 2; i++) close(level.given[i]);
  close(level.folder);
  path[level.path_length] = '\0';
  return level.is_empty;
}

static void send_if_changed(int folder, const char *name, void *context) {
  struct level *level = context;
  struct stat facts, original = {0};
  if (!point_at(level, name) || level->depth > MOST_DEPTH || !examine(folder, name, &facts)) {
    is_complete = false;
    return;
  }
  // Pipes and sockets are not brought back, so a folder with nothing else counts as empty.
  if (!S_ISDIR(facts.st_mode) && !S_ISLNK(facts.st_mode) && !S_ISREG(facts.st_mode)) return;
  level->is_empty = false;
  int given = level->given[0];
  if (!examine(given, name, &original)) examine(given = level->given[1], name, &original);

  if (S_ISDIR(facts.st_mode)) {
    bool is_new = send_changes_below(folder, name, level) && !S_ISDIR(original.st_mode);
    if (is_new && announce(path, 0)) reply(REPLY_ENTRY + ENTRY_FOLDER, "", 0);
    send_mode_if_unusual(&facts);
  } else if (S_ISLNK(facts.st_mode)) {
    send_link_if_changed(folder, given, name);
  } else {
    bool is_same = ((facts.st_mode ^ original.st_mode) & (S_IFMT | S_IXUSR)) == 0 &&
                   facts.st_size == original.st_size && has_same_bytes(folder, given, name);
    if (is_same || send_file(folder, name, path, &facts)) send_mode_if_unusual(&facts);
  }
}

static void send_changes(int root, int64_t workspace) {
  struct level top = {-1, {-1, -1}, 0, 0, true};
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
  // A short link takes no room in the folder.
  room = case_capacity() + (1 << 20);
  room_for_names = ROOM_FOR_NAMES;
  is_complete = true;
  int root = (int)must(open_folder(AT_FDCWD, CASE), "open a case's folder");
  if (request->collects_changes) send_changes(root, request->workspace);
  else send_named(root, request->collected_paths);
  close(root);
  return is_complete;
}

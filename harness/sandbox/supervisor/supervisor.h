// The supervisor is process 1 of the sandbox. It reads requests from the grader, runs one program
// at a time, and reports facts. docs/contributor.md gives the reasons for its design.
#ifndef SUPERVISOR_H
#define SUPERVISOR_H

#define _GNU_SOURCE
#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

#include "preload/case-paths.h"

#define NOBODY 65534
#define CHANNEL 3

// Only the supervisor can enter this folder. It holds every workspace's files.
#define PRIVATE "/.private"
#define STORE PRIVATE "/store"
// Readable folders that lie under the host's /tmp are mounted here, and linked from each /tmp.
#define HOST_TMP "/.host-tmp"
#define TERMINALS "/dev/pts"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

// These lists are repeated in ../linux/protocol.ts.
enum request_type {
  REQUEST_STORE,
  REQUEST_DROP,
  REQUEST_RUN,
  REQUEST_RESUME,
  REQUEST_ANSWER,
  REQUEST_STEP,
  REQUEST_WARM_START
};
enum input_kind { ALL_AT_ONCE, ON_TERMINAL, ON_PIPES };
enum reply_type {
  REPLY_READY,
  REPLY_ALIVE,
  REPLY_SLOW,
  REPLY_STDOUT,
  REPLY_STDERR,
  REPLY_PATH,
  REPLY_RESULT,
  REPLY_REMOVED,
  REPLY_MODE,
  REPLY_WAIT,
  REPLY_QUESTION,
  REPLY_STEP,
  REPLY_ENTRY // plus an entry_kind
};
enum entry_kind { ENTRY_FILE, ENTRY_PROGRAM, ENTRY_LINK, ENTRY_FOLDER };
enum ending {
  EXITED,
  SIGNALLED,
  NOT_FOUND,
  NOT_EXECUTABLE,
  OVER_TIME,
  OVER_WALL,
  OVER_MEMORY,
  OVER_OUTPUT,
  WAITING
};

// Times are in milliseconds and sizes in bytes.
struct limits {
  int64_t time, wall, hard_wall, memory, output, kept_of_flood, processes, disk, stack;
};

struct request {
  int64_t workspace;
  int64_t overlay_bytes; // the workspace's size if it is worth an overlay, or else 0
  struct limits limits;
  char **command, **environment, **collected_paths;
  bool collects_changes, has_own_files;
  bool is_warm; // a copy of the warm interpreter may stand in for the command
  enum input_kind input;
  bool can_ask; // the grader has more replies, and sends nothing else until this run has ended
};

struct result {
  enum ending ending;
  int code; // the exit code or the signal
  bool reached_processes, reached_disk;
  double cpu_ms, wall_ms;
  int64_t peak_memory;
};

// system.c
_Noreturn void fail(const char *action);
long must(long outcome, const char *action);
double now_ms(void);
bool read_text(int folder, const char *path, char *text, size_t size);
bool write_text(const char *path, const char *text);
void write_all(int fd, const void *bytes, size_t size);
int64_t number_after(const char *text, const char *label);

// channel.c
int64_t receive_number(void);
char *receive_text(void);
char **receive_texts(void);
void free_texts(char **texts);
void receive_bytes_into(int fd, int64_t size);
int64_t receive_into(int fd);
void reply(enum reply_type type, const void *bytes, size_t size);
void reply_from(enum reply_type type, int fd, int64_t start, int64_t size);
void send_replies(void);
void send_replies_if_due(void);
void send_replies_without_waiting(void);

// map-ids.c, confine.c, filter.c
_Noreturn void run_with_ids(const char *uid_map, const char *gid_map, char **command);
void confine_self(void);
bool drop_capabilities(void);
void install_filter(void);

// ipc.c
void start_ipc(void);
void renew_ipc_if_used(void);
int64_t shared_segment_bytes(void);
int64_t kernel_buffer_bytes(void);

// trees.c
#define OWN_FILES (-1) // the tree that holds the files of the current request alone
#define WARM_FILES (-2) // the tree in which the warm interpreter starts
const char *tree_path(int64_t tree);
void receive_tree(int64_t tree);
void drop_tree(int64_t tree);
void copy_tree(int64_t tree, int destination, void (*made_folder)(int folder));
int open_folder(int parent, const char *name);
int open_parent(int root, const char *path, bool create, const char **name);
void for_each_entry(int folder, void (*visit)(int folder, const char *name, void *), void *context);

// case-folder.c
enum disk_state { DISK_HAS_ROOM, DISK_FULL, DISK_NEEDS_COPY };
void start_case_folders(void);
void prepare_case_folder(const struct request *request);
void release_case_folder(int64_t workspace);
enum disk_state case_disk_state(void);
int64_t case_capacity(void);

// collect.c
bool collect_files(const struct request *request);

// streams.c
void start_streams(void);
void receive_stdin(void);
typedef size_t output_filter(char *bytes, size_t size); // in place; gives the new size
void make_pipes(int program_ends[3], int own_ends[3]);
void capture_streams(int out, int err, output_filter *tidy);
void open_streams(int program_ends[3]);
void streams_to_poll(struct pollfd polled[3]);
bool pump_streams(int64_t output_limit);
void close_streams(void);
int64_t output_size(void);
int64_t printed_size(void);
bool take_back_printed(int64_t start, const char *bytes, size_t size);
void reply_with_printed(enum reply_type type, int64_t start);
void reply_with_output(int64_t most);

// replies.c, conversation.c
struct conversation_times {
  bool is_asking;
  double next_look_at;
  double idle_ms, asking_ms; // asleep without waiting for input, and waiting for the grader
};
void receive_replies(void);
void receive_answer(void);
void open_conversation(const struct request *request, int program_ends[3]);
void begin_conversation(void);
bool converse(bool can_receive, int64_t output_limit);
struct conversation_times conversation_times(void);
void close_conversation(void);

// launch.c
void test_process_limit(void);
rlim_t process_limit(int64_t allowed);
pid_t launch(const struct request *request, const int ends[3], int *error);

// warm.c
void receive_warm_start(void);
bool has_warm_interpreter(void); // starts it if need be
bool is_warm_interpreter(pid_t process);
bool is_warm_interpreter_alone(void);
void forget_warm_interpreter(void); // it has ended, and has been waited for
void end_warm_interpreter(void);
pid_t launch_warm(const struct request *request, const int ends[3]);
bool add_warm_start(const struct limits *limits, struct result *result);

// sample.c
struct sample {
  int64_t tasks, cpu_ms, memory;
  bool is_busy; // some thread is running, or waiting for a core or the disk
};
struct sample take_sample(int64_t exact_above);

// steps.c, step-processes.c
void receive_step(void);
bool has_steps(void);
void run_steps(const struct request *request, void (*when_slow)(void));
void drop_steps(void);
bool is_sampled(const char *id);

// main.c
struct limits receive_limits(void);

// run.c
void start_runs(void);
bool run_program(const struct request *request, struct result *result, void (*when_slow)(void));

#endif

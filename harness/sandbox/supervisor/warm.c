// Keeps an interpreter that has started but has read no program, and gets a copy of it for each
// run. It starts in a folder without any of a student's files. preload/ has its side.
#include "supervisor.h"

#include "preload/fork-server.h"

#include <ctype.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE_S 15
#define LOOK_MS 10
// A copy reads its arguments with one call.
#define MOST_ARGUMENT_BYTES (1 << 16)

// How to start the interpreter. It serves the runs that follow, until the grader sends another.
static struct request recipe = {.workspace = WARM_FILES, .collected_paths = (char *[]){NULL}};
static bool has_failed;

static pid_t interpreter;
static int channel = -1;
static struct warm_ready start;

bool is_warm_interpreter(pid_t process) { return process == interpreter; }

void forget_warm_interpreter(void) {
  close(channel);
  channel = -1;
  interpreter = 0;
}

// Between runs, nothing is alive but the interpreter and what it has started.
void end_warm_interpreter(void) {
  if (channel < 0) return;
  kill(-1, SIGKILL);
  while (waitpid(-1, NULL, __WALL) > 0) continue;
  forget_warm_interpreter();
}

void receive_warm_start(void) {
  end_warm_interpreter();
  if (recipe.command) {
    free_texts(recipe.command);
    free_texts(recipe.environment);
    release_case_folder(WARM_FILES);
    drop_tree(WARM_FILES);
  }
  recipe.limits = receive_limits();
  // A copy can lower this limit to its own, but not raise it.
  recipe.limits.processes = INT32_MAX;
  recipe.command = receive_texts();
  recipe.environment = receive_texts();
  receive_tree(WARM_FILES);
  has_failed = false;
}

static bool await_ready(void) {
  for (double until = now_ms() + PATIENCE_S * 1000; now_ms() < until;) {
    if (poll(&(struct pollfd){channel, POLLIN, 0}, 1, LOOK_MS) > 0) {
      return read(channel, &start, sizeof start) == sizeof start;
    }
    if (waitpid(interpreter, NULL, WNOHANG) != 0) break;
  }
  return false;
}

static bool is_empty(int pipe) {
  int pending;
  return ioctl(pipe, FIONREAD, &pending) == 0 && pending == 0;
}

static void count_process(int proc, const char *id, void *count) {
  (void)proc;
  if (isdigit((unsigned char)id[0]) && atoi(id) != 1 && atoi(id) != interpreter) ++*(int *)count;
}

// Any process descends from a child of ours, which stays in the list until we wait for it.
bool is_warm_interpreter_alone(void) {
  if (!interpreter) return false;
  int others = 0, proc = (int)must(open_folder(AT_FDCWD, "/proc"), "list the processes");
  for_each_entry(proc, count_process, &others);
  close(proc);
  return others == 0;
}

static bool start_interpreter(void) {
  send_replies();
  prepare_case_folder(&recipe);
  int sockets[2], ends[3], own_ends[3], error;
  must(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets), "make a socket");
  channel = sockets[0];
  struct timeval patience = {.tv_sec = PATIENCE_S};
  must(setsockopt(channel, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), "set a timeout");
  must(dup2(sockets[1], WARM_CHANNEL), "pass a socket on");
  close(sockets[1]);
  make_pipes(ends, own_ends);
  close(own_ends[STDIN_FILENO]);
  interpreter = launch(&recipe, ends, &error);
  close(WARM_CHANNEL);
  // What it prints as it starts, every plain run would print too.
  bool is_ready = !error && await_ready() && is_empty(own_ends[STDOUT_FILENO]) &&
                  is_empty(own_ends[STDERR_FILENO]) && is_warm_interpreter_alone();
  close(own_ends[STDOUT_FILENO]);
  close(own_ends[STDERR_FILENO]);
  if (!is_ready) end_warm_interpreter();
  return is_ready;
}

bool has_warm_interpreter(void) {
  if (!interpreter && !has_failed) has_failed = !start_interpreter();
  return interpreter;
}

// -1 if the arguments do not fit.
static int pipe_with(char **arguments) {
  int ends[2];
  must(pipe2(ends, O_CLOEXEC | O_NONBLOCK), "make a pipe");
  bool fits = true;
  size_t total = 0;
  for (char **each = arguments; *each && fits; each++) {
    size_t size = strlen(*each) + 1;
    total += size;
    fits = total <= MOST_ARGUMENT_BYTES && write(ends[1], *each, size) == (ssize_t)size;
  }
  close(ends[1]);
  if (!fits) close(ends[0]);
  return fits ? ends[0] : -1;
}

static bool send_request(int64_t processes, const int ends[WARM_ENDS]) {
  union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(WARM_ENDS * sizeof(int))];
  } control = {.bytes = {0}};
  control.header.cmsg_len = CMSG_LEN(WARM_ENDS * sizeof(int));
  control.header.cmsg_level = SOL_SOCKET;
  control.header.cmsg_type = SCM_RIGHTS;
  memcpy(CMSG_DATA(&control.header), ends, WARM_ENDS * sizeof(int));
  struct msghdr message = {.msg_iov = &(struct iovec){&processes, sizeof processes},
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = sizeof control};
  return sendmsg(channel, &message, MSG_NOSIGNAL) > 0;
}

// The request's command is the recipe's, and then its own arguments. 0 if no copy was made.
pid_t launch_warm(const struct request *request, const int ends[3]) {
  char **arguments = request->command;
  for (char **word = recipe.command; *word && *arguments; word++) arguments++;
  int all[WARM_ENDS] = {ends[0], ends[1], ends[2], pipe_with(arguments)};
  // An earlier program may have stopped it. It also counts as one of the user's processes.
  kill(interpreter, SIGCONT);
  int64_t processes = (int64_t)process_limit(request->limits.processes + 1);
  pid_t program = 0;
  bool is_made = all[ARGUMENTS_END] >= 0 && send_request(processes, all) &&
                 read(channel, &program, sizeof program) == sizeof program && program > 0;
  close(all[ARGUMENTS_END]);
  if (!is_made) {
    end_warm_interpreter();
    return 0;
  }
  for (int i = 0; i < 3; i++) close(ends[i]);
  return program;
}

// A copy has not spent the start's time, and has not touched all of its pages. False if these
// could have taken a plain run past a limit, which only a plain run can then tell.
bool add_warm_start(const struct limits *limits, struct result *result) {
  result->cpu_ms += start.cpu_ms;
  bool is_near = result->cpu_ms > limits->time || result->wall_ms + start.cpu_ms > limits->wall ||
                 result->peak_memory + start.peak_memory > limits->memory;
  result->peak_memory = MAX(result->peak_memory, start.peak_memory);
  return !is_near || (result->ending != EXITED && result->ending != SIGNALLED);
}

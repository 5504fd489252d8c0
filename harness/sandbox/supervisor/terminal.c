// The pseudo-terminal of a conversation, and typing on it.
#include "conversation.h"

#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/ptrace.h>
#include <termios.h>
#include <unistd.h>

#define END_KEY '\x04'
#define ESCAPE_KEY '\x16'
#define OPEN_FLAGS (O_RDWR | O_NOCTTY | O_CLOEXEC)

// The master belongs to streams.c. Our own slave shows whether input is pending.
static int master, slave;
static bool has_added_returns;

// The mount is this sandbox's own, and holds one terminal, which only we can make. So /dev/tty can
// be a link to it. It is mounted on first use, and again if the last terminal is not yet freed.
static int open_master(void) {
  int fd = open(TERMINALS "/ptmx", OPEN_FLAGS | O_NONBLOCK);
  if (fd >= 0) return fd;
  umount2(TERMINALS, MNT_DETACH);
  must(mount("devpts", TERMINALS, "devpts", MS_RDONLY | MS_NOSUID | MS_NOEXEC,
             "newinstance,ptmxmode=000,mode=600,max=1"),
       "mount a folder for terminals");
  return (int)must(open(TERMINALS "/ptmx", OPEN_FLAGS | O_NONBLOCK), "make a terminal");
}

static struct termios read_modes(void) {
  struct termios modes = {0};
  must(tcgetattr(slave, &modes), "read a terminal's modes");
  return modes;
}

static void set_modes(const struct termios *modes) {
  must(tcsetattr(slave, TCSANOW, modes), "set a terminal's modes");
}

// Undoes whatever would echo, change or act on the bytes that we type. Tells whether the terminal
// gives its input a line at a time, which is the program's choice.
static bool prepare_to_type(void) {
  struct termios found = read_modes(), modes = found;
  modes.c_iflag = IUTF8;
  modes.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ISIG | EXTPROC);
  if (modes.c_lflag & ICANON) {
    modes.c_lflag |= IEXTEN;
    modes.c_cc[VEOF] = END_KEY;
    modes.c_cc[VLNEXT] = ESCAPE_KEY;
  }
  bool is_same = modes.c_iflag == found.c_iflag && modes.c_lflag == found.c_lflag &&
                 memcmp(modes.c_cc, found.c_cc, sizeof modes.c_cc) == 0;
  if (!is_same) set_modes(&modes);
  return modes.c_lflag & ICANON;
}

// `stty sane` makes the terminal put a carriage return before each line end.
static size_t tidy_output(char *bytes, size_t size) {
  size = drop_echoed_enter(bytes, size);
  if (!memchr(bytes, '\r', size)) return size;
  has_added_returns |= (read_modes().c_oflag & (OPOST | ONLCR)) == (OPOST | ONLCR);
  if (!has_added_returns) return size;
  size_t kept = 0;
  for (size_t i = 0; i < size; i++) {
    if (bytes[i] != '\r') bytes[kept++] = bytes[i];
  }
  return kept;
}

void open_terminal(int program_ends[3]) {
  master = open_master();
  must(ioctl(master, TIOCSPTLCK, &(int){0}), "unlock a terminal");
  must(ioctl(master, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 80}), "size a terminal");
  slave = (int)must(open(TERMINALS "/0", OPEN_FLAGS), "open a terminal");
  struct termios modes = read_modes();
  modes.c_oflag = 0;
  set_modes(&modes);
  prepare_to_type();
  has_added_returns = false;
  forget_echo();
  for (int i = 0; i < 3; i++) {
    program_ends[i] = (int)must(fcntl(slave, F_DUPFD_CLOEXEC, 0), "open a terminal");
  }
  capture_streams(master, -1, tidy_output);
}

void close_terminal(void) { close(slave); }

// The kernel hands typed bytes over in the background. A poll waits for that, unlike FIONREAD.
bool terminal_has_input(void) { return poll(&(struct pollfd){slave, POLLIN, 0}, 1, 0) != 0; }

// Types at most one line, on a terminal with no input pending. Gives how many bytes that was.
size_t type_some(const char *bytes, size_t size) {
  const char *line_end = memchr(bytes, '\n', size);
  size_t text = line_end ? (size_t)(line_end - bytes) : size;
  if (!prepare_to_type()) {
    // Enter goes alone, which tells a line editor's echo from the program's answer.
    size = MAX(text, 1);
    expect_echo(bytes, size);
    write_all(master, bytes, size);
    return size;
  }
  // The program can make any byte an editing key, so each one is escaped.
  char keys[2 * MOST_TYPED + 1];
  size_t length = 0;
  for (size_t i = 0; i < text; i++) {
    keys[length++] = ESCAPE_KEY;
    keys[length++] = bytes[i];
  }
  // After some text, the end key only hands that text over.
  keys[length++] = line_end ? '\n' : END_KEY;
  write_all(master, keys, length);
  return text + (line_end != NULL);
}

// It ends one read. Raw mode has no end of file, so the terminal is taken out of it.
void type_end_of_file(int reader) {
  struct termios modes = read_modes();
  if (!(modes.c_lflag & ICANON)) {
    modes.c_lflag |= ICANON;
    set_modes(&modes);
    // A read that began in raw mode must begin again. run.c lets the thread go as soon as it stops.
    if (reader && ptrace(PTRACE_SEIZE, reader, NULL, NULL) == 0) {
      ptrace(PTRACE_INTERRUPT, reader, NULL, NULL);
    }
  }
  prepare_to_type();
  write_all(master, &(char){END_KEY}, 1);
}

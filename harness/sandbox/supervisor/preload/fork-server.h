// What the supervisor and a warm interpreter say to each other.
#ifndef FORK_SERVER_H
#define FORK_SERVER_H

#include <stdint.h>

// In a warm interpreter, the socket to the supervisor. In a copy, a pipe with the run's arguments,
// each followed by a zero byte. The languages' warm-start scripts have this number too.
#define WARM_CHANNEL 63

// Sent once, when the interpreter is ready: what its start has cost.
struct warm_ready {
  double cpu_ms;
  int64_t peak_memory;
};

// A request is the copy's limit on processes, as an int64_t, with these descriptors. The copy
// answers with its pid_t, or with 0 if it could not be set up.
enum { ARGUMENTS_END = 3, WARM_ENDS };

#endif

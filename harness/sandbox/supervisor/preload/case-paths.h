// The supervisor needs these too. They are here because the library is kept in the cache under a
// digest of this folder alone.
#ifndef CASE_PATHS_H
#define CASE_PATHS_H

// The one place where a program can write. /tmp and /dev/shm are links into it.
#define CASE "/case"
#define WORK CASE "/work"

#endif

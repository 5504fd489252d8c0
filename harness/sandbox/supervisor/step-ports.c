// Asks the kernel who listens. Connecting would use up the one client that some servers accept.
#include "steps.h"

#include <stdio.h>

static const struct {
  const char *path;
  unsigned state; // TCP's LISTEN, or that of a UDP socket which is bound and not connected
} tables[] = {
    {"/proc/net/tcp", 0x0A},
    {"/proc/net/tcp6", 0x0A},
    {"/proc/net/udp", 0x07},
    {"/proc/net/udp6", 0x07},
};

static bool is_of_a_step(int port) {
  for (int i = 0; i < current_step; i++) {
    if (steps[i].port == port) return true;
  }
  return false;
}

// Also notes another port on which the server may be listening by mistake.
bool is_listening(struct step *step) {
  bool is_found = false;
  for (size_t i = 0; i < COUNT(tables) && !is_found; i++) {
    FILE *table = fopen(tables[i].path, "re");
    // A kernel may have no IPv6.
    if (!table && i == 0) fail("list the open ports");
    for (char line[256]; table && !is_found && fgets(line, sizeof line, table);) {
      unsigned port, state;
      if (sscanf(line, "%*d: %*[0-9A-F]:%x %*s %x", &port, &state) != 2) continue;
      if (state != tables[i].state) continue;
      is_found = (int)port == step->port;
      if (!is_found && !is_of_a_step((int)port)) step->other_port = (int)port;
    }
    if (table) fclose(table);
  }
  return is_found;
}

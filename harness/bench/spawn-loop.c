/* The least that running a program can cost: spawn-loop JOBS RUNS PROGRAM. Output is discarded. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int run_share(char *program, int first, int step, int runs) {
  for (int run = first; run < runs; run += step) {
    char number[16];
    snprintf(number, sizeof number, "%d", run);
    char *arguments[] = {program, number, "1", NULL}, *environment[] = {NULL};
    pid_t child;
    int status;
    if (posix_spawn(&child, program, NULL, NULL, arguments, environment) != 0) return 1;
    if (waitpid(child, &status, 0) < 0 || status != 0) return 1;
  }
  return 0;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  int jobs = atoi(argv[1]), runs = atoi(argv[2]);
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  for (int job = 1; job < jobs; job++) {
    if (fork() == 0) return run_share(argv[3], job, jobs, runs);
  }
  int failed = run_share(argv[3], 0, jobs, runs), status;
  while (wait(&status) > 0) failed |= status != 0;
  return failed;
}

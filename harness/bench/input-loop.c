/* The least that runs on standard input can cost: input-loop JOBS RUNS INPUT COMMAND... */
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (argc < 5) return 2;
  int jobs = atoi(argv[1]), runs = atoi(argv[2]), job = jobs - 1, failed = 0, status;
  while (job > 0 && fork() != 0) job--;
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  dup2(open(argv[3], O_RDONLY), STDIN_FILENO);
  for (int run = job; run < runs && !failed; run += jobs) {
    char *environment[] = {"LANG=C.UTF-8", NULL};
    pid_t child;
    lseek(STDIN_FILENO, 0, SEEK_SET);
    failed = posix_spawn(&child, argv[4], NULL, NULL, argv + 4, environment) != 0 ||
             waitpid(child, &status, 0) < 0 || status != 0;
  }
  while (wait(&status) > 0) failed |= status != 0;
  return failed;
}

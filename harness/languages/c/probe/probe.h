/* What the probe shares with recorder.c, and with the code that glue.ts generates for one program. */

/* Adds a line to the program's record in the log. */
void casegrade_log(const char *line, int length);

/* Logs a file that the student's code has left open. */
void casegrade_check_files(void);

/* Whether a fault was asked for. Code that cleans up after one may call what it likes. */
int casegrade_has_fault(void);

/* Logs an event with the current stack, and ends the program. */
__attribute__((noreturn)) void casegrade_stop(const char *event, const char *name,
                                              const char *detail);

/* What the probe shares with the code that is generated for one program: see glue.ts. */

/* Whether a fault was asked for. Code that cleans up after one may call what it likes. */
int casegrade_has_fault(void);

/* Logs an event with the current stack, and ends the program. */
__attribute__((noreturn)) void casegrade_stop(const char *event, const char *name,
                                              const char *detail);

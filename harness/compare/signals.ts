interface SignalMeaning {
  meaning: string;
  hint?: string;
}

const badAddress =
  "Look for a null or uninitialised pointer, an index out of range, or recursion that never ends.";

/** What each signal usually means when it ends a student's program. */
export const signals: Readonly<Record<string, SignalMeaning>> = {
  SIGSEGV: { meaning: "segmentation fault: it used memory that is not its own", hint: badAddress },
  SIGBUS: { meaning: "bus error: it used an address that is not valid", hint: badAddress },
  SIGABRT: {
    meaning: "it aborted",
    hint: "Look for a failed assertion, an uncaught exception, a double free or a buffer overrun.",
  },
  SIGFPE: {
    meaning: "arithmetic error",
    hint: "Look for an integer division, or a remainder, by zero.",
  },
  SIGILL: {
    meaning: "illegal instruction",
    hint: "Look for a function that ends without returning a value, or a bad function pointer.",
  },
  SIGTRAP: {
    meaning: "it ran into a trap",
    hint: "Compilers put traps where behaviour is undefined. Turn on warnings, and fix them.",
  },
  SIGPIPE: {
    meaning: "it wrote to a pipe that nothing reads",
    hint: "Check that the reading end is still open when you write.",
  },
  SIGKILL: {
    meaning: "it was killed",
    hint: "Check which processes your program sends signals to.",
  },
  SIGTERM: { meaning: "it was told to end" },
  SIGALRM: { meaning: "an alarm that it set went off" },
  SIGXFSZ: {
    meaning: "it wrote a file that is too big",
    hint: "Look for a loop that writes for ever.",
  },
  SIGSYS: { meaning: "it made a system call that is not allowed" },
};

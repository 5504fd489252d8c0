package casegrade.calls;

/** A shutdown hook. The runner itself halts, so only the student's System.exit starts this. */
final class ExitWatch extends Thread {
  private final Report report;

  ExitWatch(Report report) {
    // With a name, it leaves "Thread-0" to the student's first thread.
    super("casegrade");
    this.report = report;
  }

  @Override
  public void run() {
    for (StackTraceElement[] frames : getAllStackTraces().values()) {
      for (StackTraceElement frame : frames) {
        boolean isExit = frame.getMethodName().equals("exit");
        if (isExit && frame.getClassName().equals("java.lang.Runtime")) report.exited(frames);
      }
    }
  }
}

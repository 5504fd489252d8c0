package casegrade.junit;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Holds each test to its CPU time, and says where one was when it hung or exited. */
final class JUnitWatch implements Runnable {
  /** The same number is in run.ts. */
  private static final int OUT_OF_TIME = 152;
  private static final int MOST_FRAMES = 200;
  private static final int TICK_MS = 100;
  private static final int TICKS_BETWEEN_LOOKS = 5;

  private final JUnitReport report;
  private final long limitMs;
  private final Thread main = Thread.currentThread();

  private JUnitWatch(JUnitReport report, long limitMs) {
    this.report = report;
    this.limitMs = limitMs;
  }

  static void start(JUnitReport report, long limitMs) {
    var watch = new JUnitWatch(report, limitMs);
    // Outside the tests' group, whose threads they may count or interrupt.
    var thread = new Thread(watch.main.getThreadGroup().getParent(), watch, "casegrade");
    thread.setDaemon(true);
    thread.start();
    Runnable onExit =
        new Runnable() {
          @Override
          public void run() {
            watch.look();
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(onExit));
  }

  @Override
  public void run() {
    long cpuAtStart = 0;
    for (int starts = 0, ticks = 0; ; ) {
      try {
        Thread.sleep(TICK_MS);
        ticks = starts == report.starts ? ticks + 1 : 0;
        starts = report.starts;
        if (starts == 0 || ticks == 0) continue;
        // Most tests are over by now, and never pay for the question.
        if (ticks == 1) cpuAtStart = cpuMs();
        boolean isOver = report.isInTest && cpuMs() - cpuAtStart > limitMs;
        if (isOver || ticks % TICKS_BETWEEN_LOOKS == 0) look();
        if (isOver && starts == report.starts) JUnitReport.halt(OUT_OF_TIME);
      } catch (InterruptedException | RuntimeException | Error ignored) {
        // The sandbox's own limit still holds.
      }
    }
  }

  /** A test with a timeout runs in a thread of its own, while the main one waits. */
  private void look() {
    List<StackTraceElement> frames = new ArrayList<>();
    Thread[] threads = new Thread[64];
    for (int at = main.getThreadGroup().enumerate(threads) - 1; at >= 0; at--) {
      Thread thread = threads[at];
      boolean isOfTest = thread == main || thread.getName().matches("Time-limited test|junit-.*");
      if (isOfTest) frames.addAll(innermostFramesOf(thread));
    }
    report.seen(frames);
  }

  /** Thread.getStackTrace would copy all of a deep recursion, and so use up the test's memory. */
  private static List<StackTraceElement> innermostFramesOf(Thread thread) {
    var info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId(), MOST_FRAMES);
    return info == null ? List.of() : List.of(info.getStackTrace());
  }

  private static long cpuMs() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
  }
}

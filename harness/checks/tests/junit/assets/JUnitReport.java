package casegrade.junit;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes how each test went. */
final class JUnitReport {
  private static final byte[] START_MARK = "\0casegrade\0".getBytes(StandardCharsets.UTF_8);
  private static final int MOST_TEXT = 256 * 1024;

  private final String token;
  private final OutputStream file = new FileOutputStream(".casegrade/tests-report", true);
  /** The path of each source, by its package and its file's name. */
  private final Map<String, String> paths = new HashMap<>();
  // Tests may replace System.out and System.err.
  private final PrintStream[] streams = {System.out, System.err};
  private final OutputStream[] descriptors = {
    new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err)
  };
  private final Map<String, Throwable> failedInitialisers = new HashMap<>();
  /** Given up when the heap is full, so that there is room to say so. */
  private byte[] reserve = new byte[2 << 20];

  private String current = "";
  private boolean isInGroup = true;
  private String lastPassed;
  private int threadsBefore;
  /** Whether the time that passes is one test's, and not JUnit's own. */
  volatile boolean isInTest;
  volatile int starts;

  JUnitReport(String token, List<String> sources) throws IOException {
    this.token = token;
    for (int at = 0; at < sources.size(); at += 2) paths.put(sources.get(at), sources.get(at + 1));
  }

  /** `title` is what the test is called for people, or null. */
  void start(String name, boolean isGroup, String title) {
    flush();
    for (OutputStream descriptor : descriptors) write(descriptor, START_MARK);
    this.current = name;
    this.isInGroup = isGroup;
    threadsBefore = Thread.activeCount();
    starts++;
    isInTest = !isGroup;
    say("start", about(name, isGroup) + member("title", title));
  }

  void passed(String name) {
    lastPassed = name;
    result(name, false, "passed", "");
  }

  void skipped(String name, boolean isGroup, String reason) {
    result(name, isGroup, "skipped", member("message", reason));
  }

  void failed(String name, boolean isGroup, Throwable thrown) {
    boolean isHeapFull = thrown instanceof OutOfMemoryError;
    if (isHeapFull) reserve = null;
    Throwable first = firstOfItsKind(thrown);
    var failure = new JUnitFailure(first);
    // This test came to the class by a way of its own.
    if (first != thrown) failure.frames.addAll(List.of(thrown.getStackTrace()));
    String details =
        member("error", failure.error)
            + member("message", failure.message)
            + member("expected", failure.expected)
            + member("actual", failure.actual)
            + frames(failure.frames);
    // Such as a check in an @AfterAll method.
    boolean isAfterTests = isGroup && lastPassed != null && lastPassed.startsWith(name + ".");
    result(name, isGroup, "failed", details + ",\"failsAll\":" + isAfterTests);
    // What it left behind, such as the loop that a timeout gave up on, would slow the other tests.
    if (isHeapFull || (!isGroup && failure.isTimeout && Thread.activeCount() > threadsBefore)) halt(0);
  }

  /** For what JUnit itself does not catch. */
  void abort(Throwable thrown) {
    failed(current, isInGroup, thrown);
    halt(0);
  }

  /** Says where the test has got to, unless none of these frames is in a source. */
  void seen(List<StackTraceElement> frames) {
    for (StackTraceElement frame : frames) {
      if (pathOf(frame) == null) continue;
      say("seen", frames(frames));
      return;
    }
  }

  /** Ends at once: a thread that the student left running is no test's failure. */
  void end() {
    say("end", "");
    halt(0);
  }

  static void halt(int code) {
    Runtime.getRuntime().halt(code);
  }

  /** The JVM tells only the first user of a class why it could not be initialised. */
  private Throwable firstOfItsKind(Throwable thrown) {
    if (thrown instanceof NoClassDefFoundError) {
      return failedInitialisers.getOrDefault(thrown.getMessage(), thrown);
    }
    if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
      for (StackTraceElement frame : thrown.getCause().getStackTrace()) {
        if (!frame.getMethodName().equals("<clinit>")) continue;
        failedInitialisers.put("Could not initialize class " + frame.getClassName(), thrown);
      }
    }
    return thrown;
  }

  private void result(String name, boolean isGroup, String status, String details) {
    isInTest = false;
    flush();
    say("result", about(name, isGroup) + member("status", status) + details);
  }

  private String frames(List<StackTraceElement> frames) {
    Set<String> places = new LinkedHashSet<>();
    for (StackTraceElement frame : frames) {
      String path = pathOf(frame);
      if (path == null) continue;
      String method = frame.getMethodName();
      String function = method.startsWith("<") || method.contains("$") ? null : method;
      String place = "{\"line\":" + frame.getLineNumber() + member("file", path) + member("function", function) + "}";
      places.add(place);
    }
    return ",\"frames\":" + places;
  }

  private String pathOf(StackTraceElement frame) {
    String type = frame.getClassName();
    return paths.get(type.substring(0, type.lastIndexOf('.') + 1) + frame.getFileName());
  }

  private static String about(String name, boolean isGroup) {
    return member("name", name) + ",\"isGroup\":" + isGroup;
  }

  /** A further member of a JSON object. Nothing, for null. */
  private static String member(String key, String text) {
    if (text == null) return "";
    var json = new StringBuilder(",\"").append(key).append("\":\"");
    for (int at = 0; at < Math.min(text.length(), MOST_TEXT); at++) {
      char sign = text.charAt(at);
      if (sign >= ' ' && sign <= '~' && sign != '"' && sign != '\\') json.append(sign);
      else json.append("\\u").append(Integer.toHexString(0x10000 | sign), 1, 5);
    }
    return json.append('"').toString();
  }

  private void say(String event, String members) {
    String line = "\n" + token + "{\"event\":\"" + event + "\"" + members + "}\n";
    write(file, line.getBytes(StandardCharsets.UTF_8));
  }

  private void flush() {
    for (PrintStream stream : streams) stream.flush();
  }

  private static void write(OutputStream stream, byte[] bytes) {
    try {
      stream.write(bytes);
    } catch (IOException closedOrFull) {
      // A test that is not reported has failed, and output without marks is only not shown.
    }
  }
}

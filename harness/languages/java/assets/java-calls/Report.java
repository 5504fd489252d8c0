package casegrade.calls;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Writes the CallReport. Each of its outcomes ends the program, so none of them returns. */
final class Report {
  private static final int LONGEST_MESSAGE = 100_000;
  private static final int MOST_FRAMES = 100;

  private final FileOutputStream file;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  /** Given up for the report when the student's static fields hold all the rest. */
  private byte[] spareMemory = new byte[1 << 19];
  volatile int step;

  Report(String path) throws IOException {
    file = new FileOutputStream(path);
  }

  /** `arguments` is null unless the case checks them. */
  void returned(String value, Object[] arguments) {
    finish(new Json().text("kind", "returned").put("value", value), arguments);
  }

  void raised(Throwable error, Object[] arguments) {
    spareMemory = null;
    if (error instanceof OutOfMemoryError) aborted(error, null);
    if (error instanceof ExceptionInInitializerError) aborted(error, "initialiser");
    if (error instanceof LinkageError) aborted(error, null);
    finish(new Json().text("kind", "raised").put("error", describe(error)), arguments);
  }

  /** With an error that is no answer. `during` may be null. */
  void aborted(Throwable error, String during) {
    spareMemory = null;
    boolean isWrapper = error instanceof ExceptionInInitializerError && error.getCause() != null;
    finish(abortion(isWrapper ? error.getCause() : error, during), null);
  }

  void refuse(Refusal refusal) {
    finish(refusal.outcome, null);
  }

  void exited(StackTraceElement[] frames) {
    Json error = describe(List.of(), "a call of System.exit", frames);
    finish(new Json().text("kind", "aborted").put("error", error), null);
  }

  static Json abortion(Throwable error, String during) {
    return new Json().text("kind", "aborted").text("during", during).put("error", describe(error));
  }

  private static Json describe(Throwable error) {
    List<String> classes = new ArrayList<>();
    for (Class<?> each = error.getClass(); each != Object.class; each = each.getSuperclass()) {
      if (!each.isAnonymousClass()) classes.add(each.getSimpleName());
    }
    String message = null;
    StackTraceElement[] frames = {};
    try {
      frames = error.getStackTrace().clone();
      message = error.getMessage();
    } catch (RuntimeException | StackOverflowError overridden) {
      // The student's own class of error may do anything here.
    }
    if (message == null) message = "";
    return describe(classes, message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)), frames);
  }

  private static Json describe(List<String> classes, String message, StackTraceElement[] frames) {
    List<String> lines = new ArrayList<>();
    for (StackTraceElement each : frames) {
      if (each.getModuleName() != null || lines.size() == MOST_FRAMES) continue;
      if (each.getClassName().startsWith(Report.class.getPackageName() + ".")) continue;
      String place = "(" + each.getFileName() + ":" + each.getLineNumber() + ")";
      lines.add("\tat " + each.getClassName() + "." + each.getMethodName() + place);
    }
    Json error = new Json().texts("classes", classes).text("message", message);
    return error.text("stack", String.join("\n", lines));
  }

  private void finish(Object outcome, Object[] arguments) {
    Json report = new Json().put("step", step).put("outcome", outcome);
    if (arguments != null) report.put("arguments", Encoder.encodeEach(arguments));
    byte[] bytes = report.toString().getBytes(StandardCharsets.UTF_8);
    synchronized (this) {
      try {
        file.write(bytes);
        for (PrintStream stream : new PrintStream[] {System.out, System.err, out, err}) {
          if (stream != null) stream.flush();
        }
      } catch (IOException diskIsFull) {
        // The sandbox reports that.
      } finally {
        // The student's threads and shutdown hooks are no part of the call.
        Runtime.getRuntime().halt(0);
      }
    }
  }
}

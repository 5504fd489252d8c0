package casegrade.calls;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/**
 * Plays a call's steps and writes a CallReport. See compile/execute-call.ts. It starts once for each
 * case, so this package uses no lambdas, patterns or formats, which are slow to load.
 */
public final class Runner {
  static final String FOLDER = ".casegrade/";

  private final Report report;
  /** The objects that the steps have made, by their variables. */
  private final Map<String, Object> objects = new HashMap<>();

  private Runner(Report report) {
    this.report = report;
  }

  public static void main(String[] unused) throws IOException {
    Report report = new Report(FOLDER + "report.json");
    Classes classes = new Classes(Value.readFrom(FOLDER + "runner/index"));
    List<Step> steps = Step.allOf(Value.readFrom(FOLDER + "steps"), classes);
    if (steps.isEmpty()) return;
    // First, so that a call that never ends can be shown too. Without a method, it has no types.
    if (steps.get(steps.size() - 1).refusal == null) {
      try (FileOutputStream source = new FileOutputStream(FOLDER + "source.json")) {
        source.write(CallSource.of(steps, classes).getBytes(StandardCharsets.UTF_8));
      }
    }
    Runtime.getRuntime().addShutdownHook(new ExitWatch(report));
    new Runner(report).play(steps);
  }

  private void play(List<Step> steps) throws IOException {
    load(steps.get(0));
    Object result = null;
    for (Step step : steps) {
      report.step = step.number;
      if (step.refusal != null) report.refuse(step.refusal);
      Object[] arguments = makeArguments(step);
      try {
        result = call(step, arguments);
        if (step.number == steps.size() - 1) {
          String value = step.isVoid() ? Encoder.NOTHING : Encoder.encode(result);
          report.returned(value, step.checksArguments ? arguments : null);
        }
      } catch (Throwable error) {
        report.raised(unwrapped(error), step.checksArguments ? arguments : null);
      }
    }
  }

  /** Runs the first class's static initialisers. What they print is no part of the call's output. */
  private void load(Step first) throws IOException {
    PrintStream[] streams = {System.out, System.err};
    try {
      if (first.refusal == null) Classes.initialise(first.choice.target.getDeclaringClass());
    } catch (Throwable error) {
      report.aborted(error, "initialiser");
    }
    for (PrintStream stream : streams) stream.flush();
    byte[] mark = "\0casegrade: loaded\0".getBytes(StandardCharsets.UTF_8);
    new FileOutputStream(FileDescriptor.out).write(mark);
    new FileOutputStream(FileDescriptor.err).write(mark);
  }

  private Object[] makeArguments(Step step) {
    try {
      return Argument.makeAll(step.choice.arguments);
    } catch (Throwable error) {
      report.aborted(unwrapped(error), "arguments");
      return null;
    }
  }

  private Object call(Step step, Object[] arguments) throws Exception {
    Object result = step.choice.invoke(objects.get(step.variable), arguments);
    if (!step.kind.equals("new")) return result instanceof Future ? await(result) : result;
    objects.put(step.variable, result);
    return null;
  }

  private static Object await(Object future) throws Exception {
    try {
      return ((Future<?>) future).get();
    } catch (ExecutionException failure) {
      throw new InvocationTargetException(failure.getCause());
    }
  }

  private static Throwable unwrapped(Throwable error) {
    boolean isWrapper = error instanceof InvocationTargetException && error.getCause() != null;
    return isWrapper ? error.getCause() : error;
  }
}

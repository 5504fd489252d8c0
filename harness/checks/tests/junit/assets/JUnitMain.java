package casegrade.junit;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the instructor's tests, as: MILLISECONDS ENGINE... The first is the CPU time of one test.
 * runner-protocol.ts has the protocol.
 */
public final class JUnitMain {
  /** A version of JUnit. Each is compiled only where its jars are. */
  interface Engine {
    void run(List<Class<?>> classes, JUnitSelection selection, JUnitReport report) throws Exception;
  }

  public static void main(String[] args) throws IOException {
    Path requestFile = Path.of(".casegrade/tests-request");
    List<String> request = fieldsOf(requestFile);
    Files.delete(requestFile);
    var selection = new JUnitSelection(request.get(1), request.subList(2, request.size()));
    var report = new JUnitReport(request.get(0), fieldsOf(Path.of(".casegrade/tests-sources")));
    JUnitWatch.start(report, Long.parseLong(args[0]));
    try {
      List<Class<?>> classes = new ArrayList<>();
      for (String name : fieldsOf(Path.of(".casegrade/tests-classes"))) {
        // Not initialised, so that nothing of the student's runs outside a test or its class.
        Class<?> type = Class.forName(name, false, JUnitMain.class.getClassLoader());
        if (canHoldTests(type)) classes.add(type);
      }
      for (int at = 1; at < args.length; at++) {
        Object engine = Class.forName("casegrade.junit." + args[at]).getDeclaredConstructor().newInstance();
        ((Engine) engine).run(classes, selection, report);
      }
    } catch (Throwable escaped) {
      report.abort(escaped);
    }
    report.end();
  }

  private static boolean canHoldTests(Class<?> type) {
    if (type.getEnclosingClass() == null) return true;
    return type.isMemberClass() && Modifier.isStatic(type.getModifiers());
  }

  private static List<String> fieldsOf(Path file) throws IOException {
    String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    return text.isEmpty() ? List.of() : List.of(text.split("\0"));
  }
}

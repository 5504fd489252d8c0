package casegrade.junit;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a failure says. It asks by reflection, as any of the libraries may be absent. */
final class JUnitFailure {
  private static final int MOST_CAUSES = 8;
  private static final int LONGEST_HEADLINE = 200;
  private static final int LONGEST_SEARCHED = 20_000;

  private static final Pattern JUNIT =
      Pattern.compile("(?s)(.*?)expected: ?<(.*?)> but was: ?<(.*)>");
  private static final Pattern HAMCREST =
      Pattern.compile("(?s)(.*?)\nExpected: (?:is )?[<\"](.*?)[>\"]\n +but: was [<\"](.*)[>\"]");
  private static final Pattern FRAME =
      Pattern.compile("(?m)^\tat (?:app//)?([^ (]+)\\.([^.(]+)\\(([^:)]+):(\\d{1,9})\\)");
  /** Where JUnit, AssertJ and Truth begin to repeat the two values. */
  private static final Pattern VALUES = Pattern.compile("expected: ?|\\nExpecting\\b|^Expecting\\b");

  String error;
  String message;
  String expected;
  String actual;
  boolean isTimeout;
  /** The innermost first. */
  final List<StackTraceElement> frames = new ArrayList<>();

  JUnitFailure(Throwable thrown) {
    try {
      read(thrown);
    } catch (Throwable inItsMethods) {
      // The student may have written getMessage or toString.
      error = thrown.getClass().getSimpleName();
    }
  }

  private void read(Throwable thrown) {
    Object several = ask(thrown, "getFailures");
    if (thrown instanceof AssertionError && several instanceof List && !((List<?>) several).isEmpty()) {
      read((Throwable) ((List<?>) several).get(0));
      frames.addAll(List.of(thrown.getStackTrace()));
      return;
    }
    Throwable link = thrown;
    for (int depth = 0; link != null && depth < MOST_CAUSES; depth++, link = link.getCause()) {
      frames.addAll(0, List.of(link.getStackTrace()));
    }
    boolean isWrapper =
        thrown instanceof ExceptionInInitializerError || thrown instanceof InvocationTargetException;
    Throwable shown = isWrapper && thrown.getCause() != null ? thrown.getCause() : thrown;
    message = shown.getMessage() == null ? "" : shown.getMessage();
    isTimeout = message.contains("timed out after");
    boolean isJUnits =
        shown.getClass() == Exception.class && message.startsWith("Unexpected exception, expected<");
    if (shown instanceof AssertionError) readValues(shown);
    else if (!isJUnits && !isTimeout) error = shown.getClass().getSimpleName();
    frames.addAll(0, framesQuotedIn(message));
    message = tidied(message);
  }

  /** AssertJ keeps an exception that it did not expect only as text. */
  private static List<StackTraceElement> framesQuotedIn(String message) {
    List<StackTraceElement> quoted = new ArrayList<>();
    for (Matcher frame = FRAME.matcher(message); frame.find(); ) {
      int line = Integer.parseInt(frame.group(4));
      quoted.add(new StackTraceElement(frame.group(1), frame.group(2), frame.group(3), line));
    }
    return quoted;
  }

  private void readValues(Throwable assertion) {
    String whole = message;
    expected = textOf(ask(assertion, "getExpected"));
    actual = textOf(ask(assertion, "getActual"));
    if (expected != null && actual != null) {
      Matcher values = VALUES.matcher(whole);
      if (values.find()) message = whole.substring(0, values.start());
    } else if (whole.length() < LONGEST_SEARCHED) {
      for (Pattern pattern : List.of(JUNIT, HAMCREST)) {
        Matcher parts = pattern.matcher(whole);
        if (!parts.matches()) continue;
        message = parts.group(1);
        expected = parts.group(2);
        actual = parts.group(3);
      }
    }
    // Values that print alike differ in their types, which only the whole message has.
    if (expected == null || actual == null || expected.equals(actual)) message = whole;
    else message = message.replaceFirst("( ==>|[,;:])?\\s{0,9}$", "");
  }

  /** Of a text, or of opentest4j's wrapper. */
  private static String textOf(Object wrapper) {
    if (wrapper == null || wrapper instanceof String) return (String) wrapper;
    Object value = ask(wrapper, "getValue");
    if (value instanceof Class) return ((Class<?>) value).getSimpleName();
    if (value == null || !value.getClass().isArray()) {
      Object text = ask(wrapper, "getStringRepresentation");
      return text instanceof String ? (String) text : null;
    }
    String inBrackets = Arrays.deepToString(new Object[] {value});
    return inBrackets.substring(1, inBrackets.length() - 1);
  }

  /** AssertJ and Hamcrest spread one sentence over several lines, and may quote a stack trace. */
  private static String tidied(String message) {
    String lines = message.replaceAll("(?m)^\t(at |\\.\\.\\.).*\n?", "").strip();
    if (!lines.contains("\n")) return lines;
    String sentence = lines.replaceAll("\\s+", " ");
    boolean isLibrarys = message.contains("\nExpect");
    if (!isLibrarys) return lines;
    return sentence.length() <= LONGEST_HEADLINE ? sentence : "The assertion failed.\n" + lines;
  }

  private static Object ask(Object target, String method) {
    try {
      return target.getClass().getMethod(method).invoke(target);
    } catch (ReflectiveOperationException absent) {
      return null;
    }
  }
}

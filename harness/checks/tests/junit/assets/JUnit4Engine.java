package casegrade.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.Suite;

/** Runs tests that are written for JUnit 4 or 3. */
final class JUnit4Engine extends RunListener implements JUnitMain.Engine {
  // Two parameters may have equal descriptions, and JUnit 3 makes a new one for each event.
  private final Map<Description, String> namesOfSame = new IdentityHashMap<>();
  private final Map<Description, String> namesOfEqual = new HashMap<>();
  private final Set<String> finished = new HashSet<>();
  private JUnitSelection selection;
  private JUnitReport report;
  private String group;
  private Description running;
  private Throwable failure;
  private Throwable assumption;

  @Override
  public void run(List<Class<?>> classes, JUnitSelection selection, JUnitReport report) {
    this.selection = selection;
    this.report = report;
    for (Class<?> type : classes) {
      if (preparesOthers(type) && !selection.skips(nameOf(type))) runClass(type);
    }
    for (Class<?> type : classes) {
      if (selection.wantsSomeOf(nameOf(type)) && holdsTests(type)) runClass(type);
    }
  }

  /** A suite that only lists classes adds nothing, as each of them is run anyway. */
  private static boolean preparesOthers(Class<?> type) {
    boolean isSuite = type.isAnnotationPresent(Suite.SuiteClasses.class);
    if (isSuite) return type.getMethods().length > Object.class.getMethods().length || type.getFields().length > 0;
    for (Method method : type.getMethods()) {
      boolean isStatic = Modifier.isStatic(method.getModifiers());
      if (isStatic && method.getName().equals("suite")) return !holdsTests(type);
    }
    return false;
  }

  private static boolean holdsTests(Class<?> type) {
    if (type.isAnnotationPresent(Suite.SuiteClasses.class)) return false;
    RunWith runWith = type.getAnnotation(RunWith.class);
    String runner = runWith == null ? null : runWith.value().getSimpleName();
    if (Modifier.isAbstract(type.getModifiers())) return "Enclosed".equals(runner);
    if (runner != null) return !runner.equals("JUnitPlatform");
    boolean isJUnit3 = TestCase.class.isAssignableFrom(type);
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        if (isJUnit3 ? method.getName().startsWith("test") : method.isAnnotationPresent(Test.class)) return true;
      }
    }
    return false;
  }

  private void runClass(Class<?> type) {
    group = nameOf(type);
    report.start(group, true, null);
    Runner runner = Request.aClass(type).getRunner();
    nameAll(runner.getDescription(), new HashMap<>());
    try {
      new Wanted().apply(runner);
    } catch (NoTestsRemainException allDone) {
      return;
    }
    var notifier = new RunNotifier();
    notifier.addListener(this);
    runner.run(notifier);
  }

  /** A parameter's own name may hold an address or the student's text, so it is numbered. */
  private void nameAll(Description description, Map<String, Integer> counts) {
    for (Description child : description.getChildren()) nameAll(child, counts);
    if (!isTest(description)) return;
    String method = description.getMethodName();
    String plain = method.replaceFirst("(?s)^(\\p{javaJavaIdentifierPart}*).*", "$1");
    String name = JUnitSelection.nameOf(description.getClassName()) + (plain.isEmpty() ? "" : "." + plain);
    if (!plain.equals(method)) name += "[" + (counts.merge(name, 1, Integer::sum) - 1) + "]";
    namesOfSame.put(description, name);
    namesOfEqual.put(description, name);
  }

  private static boolean isTest(Description description) {
    String method = description.getMethodName();
    return description.isTest() && method != null && !method.equals("initializationError");
  }

  private static String nameOf(Class<?> type) {
    return JUnitSelection.nameOf(type.getName());
  }

  private String nameOf(Description description) {
    if (!isTest(description)) {
      return description.getTestClass() == null ? group : nameOf(description.getTestClass());
    }
    if (!namesOfEqual.containsKey(description)) nameAll(description, new HashMap<>());
    return namesOfSame.getOrDefault(description, namesOfEqual.get(description));
  }

  @Override
  public void testStarted(Description description) {
    if (!isTest(description)) return;
    running = description;
    failure = assumption = null;
    String name = nameOf(description);
    report.start(name, false, name.endsWith(description.getMethodName()) ? null : description.getMethodName());
  }

  @Override
  public void testFailure(Failure event) {
    Description description = event.getDescription();
    if (!description.equals(running)) report.failed(nameOf(description), !isTest(description), event.getException());
    else if (failure == null) failure = event.getException();
  }

  @Override
  public void testAssumptionFailure(Failure event) {
    Description description = event.getDescription();
    if (description.equals(running)) assumption = event.getException();
    else report.skipped(nameOf(description), !isTest(description), event.getMessage());
  }

  @Override
  public void testIgnored(Description description) {
    report.skipped(nameOf(description), !isTest(description), null);
  }

  @Override
  public void testFinished(Description description) {
    if (!description.equals(running)) return;
    running = null;
    String name = nameOf(description);
    finished.add(name);
    if (failure != null) report.failed(name, false, failure);
    else if (assumption != null) report.skipped(name, false, assumption.getMessage());
    else report.passed(name);
  }

  private final class Wanted extends Filter {
    @Override
    public boolean shouldRun(Description description) {
      String name = nameOf(description);
      if (isTest(description)) return selection.wants(name) && !finished.contains(name);
      for (Description child : description.getChildren()) if (shouldRun(child)) return true;
      // A class that is ignored or broken has no children.
      return description.isTest();
    }

    @Override
    public String describe() {
      return "the wanted tests";
    }
  }
}

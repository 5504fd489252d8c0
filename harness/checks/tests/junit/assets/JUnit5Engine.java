package casegrade.junit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests that are written for JUnit 5 and later. */
final class JUnit5Engine implements JUnitMain.Engine, PostDiscoveryFilter, TestExecutionListener {
  /** By unique id, as are the numbers of the children that each parent has made so far. */
  private final Map<String, String> names = new HashMap<>();
  private final Map<String, Integer> madeChildren = new HashMap<>();
  private JUnitSelection selection;
  private JUnitReport report;

  @Override
  public void run(List<Class<?>> classes, JUnitSelection selection, JUnitReport report) {
    this.selection = selection;
    this.report = report;
    List<DiscoverySelector> selectors = new ArrayList<>();
    for (Class<?> type : classes) {
      boolean isWanted = selection.wantsSomeOf(JUnitSelection.nameOf(type.getName()));
      if (isWanted) selectors.add(DiscoverySelectors.selectClass(type));
    }
    var request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(selectors)
            // These two would run tests a second time.
            .filters(EngineFilter.excludeEngines("junit-vintage", "junit-platform-suite"), this)
            .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
            // When the process dies, it must be clear which test did that.
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .build();
    LauncherFactory.create().execute(request, this);
  }

  @Override
  public FilterResult apply(TestDescriptor descriptor) {
    if (!names.containsKey(idOf(descriptor))) {
      TestDescriptor root = descriptor;
      while (root.getParent().isPresent()) root = root.getParent().get();
      nameAll(root, "");
    }
    return FilterResult.includedIf(selection.wantsSomeOf(names.get(idOf(descriptor))));
  }

  private void nameAll(TestDescriptor parent, String name) {
    names.put(idOf(parent), name);
    Map<String, Integer> uses = new HashMap<>();
    for (TestDescriptor child : parent.getChildren()) uses.merge(nameIn(name, child), 1, Integer::sum);
    for (TestDescriptor child : parent.getChildren()) {
      String plain = nameIn(name, child);
      TestSource source = child.getSource().orElse(null);
      if (uses.get(plain) > 1 && source instanceof MethodSource) {
        String types = ((MethodSource) source).getMethodParameterTypes();
        plain += "(" + types.replaceAll("[^ ,]*\\.", "") + ")";
      }
      nameAll(child, plain);
    }
  }

  private static String nameIn(String parent, TestDescriptor child) {
    return nameIn(parent, child.getSource().orElse(null), child.getDisplayName());
  }

  private static String nameIn(String parent, TestSource source, String displayName) {
    String own = displayName;
    if (source instanceof MethodSource) own = ((MethodSource) source).getMethodName();
    if (source instanceof ClassSource) own = JUnitSelection.nameOf(((ClassSource) source).getClassName());
    return parent.isEmpty() ? own : parent + "." + own.substring(own.lastIndexOf('.') + 1);
  }

  private static String idOf(TestDescriptor descriptor) {
    return descriptor.getUniqueId().toString();
  }

  /** A parameter's own name may hold an address or the student's text, so it is numbered. */
  @Override
  public void dynamicTestRegistered(TestIdentifier test) {
    String id = test.getUniqueId();
    String parentId = test.getParentId().orElse("");
    String parent = names.get(parentId);
    boolean isNumbered = id.substring(parentId.length()).contains(":#");
    String name =
        isNumbered
            ? parent + "[" + madeChildren.merge(parentId, 1, Integer::sum) + "]"
            : nameIn(parent, test.getSource().orElse(null), test.getDisplayName());
    names.put(id, name);
    if (!selection.wantsSomeOf(name)) JUnit5Skipper.unwanted.add(id);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    JUnit5Skipper.isInUnwanted = !isReported(test);
    if (!isReported(test)) return;
    String name = nameOf(test);
    report.start(name, !test.isTest(), test.isTest() ? titleOf(test, name) : null);
  }

  /** Its display name, unless that only repeats the name. */
  private static String titleOf(TestIdentifier test, String name) {
    String title = test.getDisplayName();
    String method = name.substring(name.lastIndexOf('.') + 1);
    return lettersOf(title.replaceFirst("\\([\\w, ]*\\)$", "")).equals(lettersOf(method)) ? null : title;
  }

  private static String lettersOf(String text) {
    var letters = new StringBuilder();
    for (char sign : text.toCharArray()) {
      if (Character.isLetterOrDigit(sign)) letters.append(Character.toLowerCase(sign));
    }
    return letters.toString();
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    if (isReported(test)) report.skipped(nameOf(test), !test.isTest(), reason);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (!isReported(test)) return;
    Throwable thrown = result.getThrowable().orElse(new AssertionError());
    switch (result.getStatus()) {
      case SUCCESSFUL:
        if (test.isTest()) report.passed(nameOf(test));
        break;
      case ABORTED:
        report.skipped(nameOf(test), !test.isTest(), thrown.getMessage());
        break;
      default:
        report.failed(nameOf(test), !test.isTest(), thrown);
    }
  }

  private boolean isReported(TestIdentifier test) {
    return !JUnit5Skipper.unwanted.contains(test.getUniqueId());
  }

  private String nameOf(TestIdentifier test) {
    return names.getOrDefault(test.getUniqueId(), "");
  }
}

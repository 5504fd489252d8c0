package casegrade.junit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which tests this process runs. */
final class JUnitSelection {
  private final boolean isOnly;
  private final Set<String> names;
  private final Set<String> groups = new HashSet<>();

  JUnitSelection(String mode, List<String> names) {
    this.isOnly = mode.equals("only");
    this.names = new HashSet<>(names);
    for (String name : names) {
      groups.addAll(startsOf(name));
      // The methods of a parameterized class are found before they have their numbers.
      if (name.contains("].")) groups.addAll(startsOf(name.replaceAll("\\[\\d+]", "")));
    }
  }

  static String nameOf(String className) {
    return className.replace('$', '.');
  }

  boolean wants(String test) {
    return isOnly ? names.contains(test) : !skips(test);
  }

  /** Whether this is a wanted test, or may hold one. */
  boolean wantsSomeOf(String group) {
    return isOnly ? groups.contains(group) : !skips(group);
  }

  boolean skips(String name) {
    if (isOnly) return false;
    for (String start : startsOf(name)) if (names.contains(start)) return true;
    return false;
  }

  /** "A.b[1]" gives "A", "A.b" and "A.b[1]". */
  private static List<String> startsOf(String name) {
    List<String> starts = new ArrayList<>();
    for (int at = 0; at < name.length(); at++) {
      if (name.charAt(at) == '.' || name.charAt(at) == '[') starts.add(name.substring(0, at));
    }
    starts.add(name);
    return starts;
  }
}

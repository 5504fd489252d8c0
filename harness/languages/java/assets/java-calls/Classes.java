package casegrade.calls;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** The program's classes, by the names that an assignment gives them. */
final class Classes {
  private static final ClassLoader LOADER = ClassLoader.getSystemClassLoader();

  /** The top-level classes of the entry file. The first is the file's own. */
  private final List<String> ofEntry;
  /** Binary names. Of two with one simple name, the earlier is meant. */
  private final List<String> compiled;
  private final List<String> uncompiled;

  Classes(Value index) {
    ofEntry = index.items.get(0).texts();
    compiled = index.items.get(1).texts();
    uncompiled = index.items.get(2).texts();
  }

  /** Takes "Node", "Tree.Node" or "hw.Tree.Node". */
  Class<?> named(String name) throws Refusal {
    String found = firstNamed(compiled, name);
    if (found == null && firstNamed(uncompiled, name) != null) throw Refusal.found("uncompiled");
    // A class in a library has no line in the index.
    Class<?> type = load(found == null ? name : found);
    if (type == null || !isOwn(type)) {
      List<String> known = new ArrayList<>();
      for (String each : compiled) known.add(simpleName(each));
      throw Refusal.missingClass(name, known);
    }
    if (Modifier.isPrivate(type.getModifiers())) throw Refusal.found("private-class");
    return type;
  }

  /** Where a function without a class's name is looked for. */
  Class<?> entryClassWith(String method) throws Refusal {
    if (ofEntry.isEmpty()) throw Refusal.missing(ofEntry);
    for (String name : ofEntry) {
      for (var each : Members.allMethodsOf(load(name))) {
        if (each.getName().equals(method)) return load(name);
      }
    }
    return load(ofEntry.get(0));
  }

  /** With its dot, or empty. */
  String entryPackage() {
    String name = ofEntry.isEmpty() ? "" : ofEntry.get(0);
    return name.substring(0, name.lastIndexOf('.') + 1);
  }

  /** Whether code in the entry's package would take this name for a class of the program's. */
  boolean declares(String simpleName) {
    return compiled.contains(entryPackage() + simpleName);
  }

  /** Whether it is the student's, the instructor's or a library's, and not the JDK's or ours. */
  static boolean isOwn(Class<?> type) {
    return type.getClassLoader() == LOADER
        && !type.getModule().isNamed()
        && !type.getPackageName().equals(Classes.class.getPackageName());
  }

  /** Whether its objects are maps of their fields. Many courses use the JDK's Point as such a class. */
  static boolean isData(Class<?> type) {
    return isOwn(type) || type.getName().equals("java.awt.Point");
  }

  static void initialise(Class<?> type) throws ClassNotFoundException {
    Class.forName(type.getName(), true, LOADER);
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, LOADER);
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  private static String firstNamed(List<String> binaryNames, String name) {
    for (String each : binaryNames) {
      if (("." + each).replace('$', '.').endsWith("." + name.replace('$', '.'))) return each;
    }
    return null;
  }

  private static String simpleName(String binaryName) {
    return binaryName.substring(binaryName.replace('$', '.').lastIndexOf('.') + 1);
  }
}

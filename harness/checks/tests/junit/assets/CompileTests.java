import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/**
 * Compiles what the tests use of a submission, and then the tests. Its plan and its output are pairs
 * of a key and a value, each followed by a NUL. compile.ts says what they mean.
 */
public class CompileTests {
  static final String OWN_CLASSES = ".casegrade/classes";
  static final String TEST_CLASSES = ".casegrade/test-classes";

  static final Map<String, List<String>> plan = new LinkedHashMap<>();
  static final StringBuilder output = new StringBuilder();
  /** The file of each top-level class. */
  static Map<String, String> instructors;
  static Map<String, String> students;
  static final Map<String, SourceNames> names = new LinkedHashMap<>();
  static ClassLoader libraries;

  public static void main(String[] args) throws IOException {
    String[] fields = CompileJava.textOf(args[0]).split("\0");
    for (int at = 0; at < fields.length; at += 2) planned(fields[at]).add(fields[at + 1]);
    List<URL> urls = new ArrayList<>();
    for (String path : planned("library")) urls.add(new File(path).toURI().toURL());
    libraries = new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
    Files.createDirectories(Path.of(OWN_CLASSES));

    instructors = new LinkedHashMap<>();
    for (String path : planned("test")) readInstructors(path);
    for (String path : planned("provided")) readInstructors(path);
    students = CompileJava.classesOf(List.of(), planned("own"));
    students.keySet().removeIf(CompileTests::standsIn);
    for (String name : students.keySet()) say("declared", name);
    for (SourceNames source : names.values()) keepMeanings(source);

    Map<String, Set<String>> needs = new LinkedHashMap<>();
    for (String path : planned("test")) needs.put(path, neededBy(path));
    Set<String> needed = new TreeSet<>();
    for (Set<String> each : needs.values()) needed.addAll(each);
    for (String name : needed) say("needed", name);

    List<String> tests = compileOwn(needed, needs);
    String signatures = tests.size() < needs.size() ? "" : Signatures.of(needed, OWN_CLASSES, libraryPath());
    say("signatures", signatures);
    if (!planned("signatures").contains(signatures)) compileTests(tests);
    System.out.print(output);
  }

  static List<String> planned(String key) {
    return plan.computeIfAbsent(key, absent -> new ArrayList<>());
  }

  static void say(String key, String... values) {
    for (String value : values) output.append(key).append('\0').append(value.replace('\0', ' ')).append('\0');
  }

  static void readInstructors(String path) throws IOException {
    var source = new SourceNames(path);
    names.put(path, source);
    for (String name : source.topLevel) instructors.putIfAbsent(name, path);
  }

  /** Whether this is the student's to write, even if a library has a class of its name. */
  static boolean isAsked(String name) {
    return planned("asked").contains(name) || planned("askedFile").contains(students.get(name));
  }

  static boolean isInLibrary(String name) {
    return libraries.getResource(name.replace('.', '/') + ".class") != null;
  }

  /** Whether a class of the student's would take the place of another, or of a package. */
  static boolean standsIn(String name) {
    if (instructors.containsKey(name) || name.startsWith("casegrade.")) return true;
    if (isAsked(name)) return false;
    if (name.matches("(.*\\.)?(java|javax|junit|org|com)")) return true;
    if (!isInLibrary(name)) return false;
    // Without a package, two people may well choose one name.
    return name.contains(".") || names.values().stream().anyMatch(source -> source.uses(name));
  }

  /** A student's own Test, Assert or Arrays would win over the one that a file imports with a star. */
  static void keepMeanings(SourceNames source) throws IOException {
    for (String name : students.keySet()) {
      if (isAsked(name) || !source.uses(name)) continue;
      for (String other : source.starImportsNamedLike(name)) {
        // Only a right solution can tell that the task is not to write one's own ArrayList.
        boolean mayBeTask = other.startsWith("java") && planned("asked").isEmpty();
        boolean exists = isInLibrary(other) || instructors.containsKey(other) || isAsked(other);
        if (!exists || mayBeTask) continue;
        source.addImport(other);
        break;
      }
    }
  }

  /** The student's classes that a file uses, itself or through other files of the instructor's. */
  static Set<String> neededBy(String test) {
    List<String> reached = new ArrayList<>(List.of(test));
    Set<String> needed = new TreeSet<>();
    for (int at = 0; at < reached.size(); at++) {
      SourceNames source = names.get(reached.get(at));
      instructors.forEach((name, path) -> {
        if (source.uses(name) && !reached.contains(path)) reached.add(path);
      });
      for (String name : students.keySet()) if (source.uses(name)) needed.add(name);
    }
    return needed;
  }

  /** Gives the tests for which all that they need has compiled. */
  static List<String> compileOwn(Set<String> needed, Map<String, Set<String>> needs) throws IOException {
    Map<String, String> declared = new LinkedHashMap<>(students);
    declared.putAll(instructors);
    Set<String> files = new LinkedHashSet<>();
    for (String name : needed) files.add(students.get(name));
    Set<String> used = new LinkedHashSet<>();
    Map<String, Errors> errors = compileEach(files, declared, options(libraryPath(), OWN_CLASSES), used);
    Set<String> searched = new LinkedHashSet<>(used);
    searched.addAll(planned("test"));
    if (CompileJava.loadsClassesByName(searched)) {
      // No source says which ones, so each file that compiles is added.
      Set<String> others = new LinkedHashSet<>(declared.values());
      others.removeAll(searched);
      compileEach(others, declared, options(libraryPath(), OWN_CLASSES), used);
    }
    removeStandIns(declared.keySet());
    sayPlaces(used, declared);
    List<String> ready = new ArrayList<>();
    needs.forEach((test, classes) -> {
      var broken = classes.stream().map(students::get).filter(errors::containsKey).findFirst();
      Errors first = broken.map(errors::get).orElse(null);
      if (first == null) ready.add(test);
      else say("failure", test, first.mayQuoteTests ? "mixed" : "own", first.text);
    });
    return ready;
  }

  /** A file may declare further classes beside the one for which it was compiled. */
  static void removeStandIns(Set<String> declared) throws IOException {
    try (var files = Files.walk(Path.of(OWN_CLASSES))) {
      for (Path file : files.filter(Files::isRegularFile).toArray(Path[]::new)) {
        String name = Path.of(OWN_CLASSES).relativize(file).toString().replaceFirst("\\.class$", "").replace('/', '.');
        boolean isDeclared = declared.contains(name) || declared.contains(name.replaceFirst("\\$.*", ""));
        if (!isDeclared && isInLibrary(name)) Files.delete(file);
      }
    }
  }

  static void compileTests(List<String> tests) throws IOException {
    var options = options(OWN_CLASSES + ":" + libraryPath(), TEST_CLASSES);
    var failures = compileEach(new LinkedHashSet<>(tests), instructors, options, new LinkedHashSet<>());
    for (var failure : failures.entrySet()) {
      Errors errors = failure.getValue();
      say("failure", failure.getKey(), "tests", errors.text);
      if (planned("findGaps").isEmpty()) continue;
      var gap = LibraryGaps.firstIn(errors.each, planned("library"));
      if (gap != null) say("gap", gap.toString());
    }
  }

  static void sayPlaces(Set<String> used, Map<String, String> declared) {
    declared.forEach((name, path) -> {
      if (used.contains(path) || names.containsKey(path)) say("place", name, path);
    });
  }

  /** Compiles the files together, or else each alone. Gives the errors of those that fail. */
  static Map<String, Errors> compileEach(
      Set<String> files, Map<String, String> declared, List<String> options, Set<String> used) {
    Map<String, Errors> errors = new LinkedHashMap<>();
    if (files.isEmpty()) return errors;
    var messages = new DiagnosticCollector<JavaFileObject>();
    Set<String> read = new LinkedHashSet<>();
    List<CompileJava.Source> sources = new ArrayList<>();
    for (String path : files) sources.add(new CompileJava.Source(path, null, read));
    var manager = new CompileJava.DeclaredClasses(declared, read);
    if (CompileJava.compiler.getTask(null, manager, messages, options, null, sources).call()) {
      used.addAll(read);
    } else if (files.size() > 1) {
      for (String path : files) errors.putAll(compileEach(Set.of(path), declared, options, used));
    } else {
      errors.put(files.iterator().next(), new Errors(messages, read));
    }
    return errors;
  }

  static String libraryPath() {
    return String.join(":", planned("library"));
  }

  static List<String> options(String classPath, String folder) {
    List<String> options = new ArrayList<>(List.of("-g", "-proc:none", "-Xprefer:source"));
    options.addAll(List.of("-cp", classPath, "-d", folder, "-processorpath", folder));
    options.addAll(planned("flag"));
    return options;
  }

  static class Errors {
    final List<Diagnostic<? extends JavaFileObject>> each;
    final String text;
    final boolean mayQuoteTests;

    Errors(DiagnosticCollector<JavaFileObject> messages, Set<String> read) {
      boolean countsWarnings = planned("flag").contains("-Werror");
      var lines = new StringBuilder();
      each = messages.getDiagnostics();
      for (var message : each) {
        if (countsWarnings || message.getKind() == Diagnostic.Kind.ERROR) lines.append(message).append('\n');
      }
      text = lines.toString();
      mayQuoteTests = read.stream().anyMatch(planned("test")::contains);
    }
  }
}

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.tools.DiagnosticCollector;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Runs inside the sandbox, as: SOURCES -- OTHERS -- OPTIONS. Does what javac does, but finds a class
 * by what the files declare, whatever their names and folders. Where several of OTHERS declare one
 * class, the first counts. Prints the main class of the first source and then the files that were
 * compiled, each followed by a NUL.
 */
public class CompileJava {
  static final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();

  public static void main(String[] arguments) throws IOException {
    List<String> args = List.of(arguments);
    List<String> sources = args.subList(0, args.indexOf("--"));
    List<String> others = args.subList(sources.size() + 1, args.lastIndexOf("--"));
    List<String> options = args.subList(args.lastIndexOf("--") + 1, args.size());

    if (sources.get(0).endsWith("-info.java")) exitWithoutMain(sources.get(0));
    Map<String, String> declared = classesOf(sources, others);
    Set<String> used = compileOrExit(sources, declared, options);
    if (loadsClassesByName(used)) {
      // No source says which ones, so each file that compiles is added.
      for (String path : new LinkedHashSet<>(declared.values())) {
        if (used.contains(path)) continue;
        Set<String> more = compile(List.of(path), declared, options, new DiagnosticCollector<>());
        if (more != null) used.addAll(more);
      }
    }
    String mainClass = mainClassOf(sources.get(0));
    if (mainClass == null) exitWithoutMain(sources.get(0));
    System.out.print(mainClass + "\0" + String.join("\0", used) + "\0");
  }

  /** The file of each top-level class. */
  static Map<String, String> classesOf(List<String> sources, List<String> others) throws IOException {
    Map<String, String> declared = new LinkedHashMap<>();
    for (String path : sources) addClassesOf(path, declared);
    for (String path : others) {
      try {
        addClassesOf(path, declared);
      } catch (RuntimeException parserCrash) {
        // The program may well do without this file.
      }
    }
    return declared;
  }

  static Set<String> compileOrExit(
      List<String> sources, Map<String, String> declared, List<String> options) {
    var messages = new DiagnosticCollector<JavaFileObject>();
    Set<String> used = compile(sources, declared, options, messages);
    if (used == null) {
      messages.getDiagnostics().forEach(System.err::println);
      System.exit(1);
    }
    return used;
  }

  static void exitWithoutMain(String path) {
    System.err.println(path + ": error: no class has a main method");
    System.exit(1);
  }

  /** The files that were compiled, or null if that failed. */
  static Set<String> compile(
      List<String> paths,
      Map<String, String> declared,
      List<String> options,
      DiagnosticCollector<JavaFileObject> messages) {
    Set<String> used = new LinkedHashSet<>();
    List<Source> sources = new ArrayList<>();
    for (String path : paths) sources.add(new Source(path, null, used));
    var files = new DeclaredClasses(declared, used);
    return compiler.getTask(null, files, messages, options, null, sources).call() ? used : null;
  }

  static boolean loadsClassesByName(Set<String> paths) throws IOException {
    for (String path : paths) {
      if (textOf(path).matches("(?s).*\\b(forName|loadClass|ServiceLoader)\\b.*")) return true;
    }
    return false;
  }

  static void addClassesOf(String path, Map<String, String> declared) throws IOException {
    var messages = new DiagnosticCollector<JavaFileObject>();
    CompilationUnitTree unit = parse(path, messages);
    for (Tree declaration : unit.getTypeDecls()) {
      if (!(declaration instanceof ClassTree)) continue;
      declared.putIfAbsent(prefixOf(unit) + ((ClassTree) declaration).getSimpleName(), path);
    }
    // Whoever uses a file that does not parse should see its errors.
    if (!messages.getDiagnostics().isEmpty()) declared.putIfAbsent(prefixOf(unit) + stemOf(path), path);
  }

  static String mainClassOf(String path) throws IOException {
    CompilationUnitTree unit = parse(path, new DiagnosticCollector<>());
    Map<String, Integer> ranks = new LinkedHashMap<>();
    rankClasses(unit.getTypeDecls(), "", stemOf(path), ranks);
    String best = null;
    for (String name : ranks.keySet()) {
      if (best == null || ranks.get(name) > ranks.get(best)) best = name;
    }
    return best == null ? null : prefixOf(unit) + best;
  }

  /** Ranks the classes that could start the program. By hand, one runs the class with the file's name. */
  static void rankClasses(
      List<? extends Tree> declarations, String outer, String stem, Map<String, Integer> ranks) {
    for (Tree declaration : declarations) {
      if (!(declaration instanceof ClassTree)) continue;
      ClassTree type = (ClassTree) declaration;
      String name = outer + type.getSimpleName();
      boolean isPublic = outer.isEmpty() && type.getModifiers().getFlags().contains(Modifier.PUBLIC);
      int rank = name.equals(stem) ? 4 : isPublic ? 3 : name.equals("Main") ? 2 : outer.isEmpty() ? 1 : 0;
      for (Tree member : type.getMembers()) {
        if (!(member instanceof MethodTree)) continue;
        MethodTree method = (MethodTree) member;
        if (!method.getName().contentEquals("main")) continue;
        ranks.merge(name, isClassicMain(method) ? 10 + rank : rank, Math::max);
      }
      if (name.equals(stem) && type.getExtendsClause() != null) ranks.putIfAbsent(name, -1);
      rankClasses(type.getMembers(), name + "$", stem, ranks);
    }
  }

  /** Other forms start a program only since Java 25. */
  static boolean isClassicMain(MethodTree method) {
    return method.getModifiers().getFlags().contains(Modifier.STATIC)
        && method.getParameters().size() == 1
        && method.getParameters().get(0).getType().toString().matches(".*String(\\[]|\\.\\.\\.)");
  }

  static CompilationUnitTree parse(String path, DiagnosticCollector<JavaFileObject> messages)
      throws IOException {
    var sources = List.of(new Source(path, null, new LinkedHashSet<>()));
    var task = (JavacTask) compiler.getTask(null, null, messages, List.of("-proc:none"), null, sources);
    return task.parse().iterator().next();
  }

  static String prefixOf(CompilationUnitTree unit) {
    return unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
  }

  static String stemOf(String path) {
    return new File(path).getName().replaceFirst("\\.java$", "");
  }

  static String textOf(String path) throws IOException {
    return new String(Files.readAllBytes(new File(path).toPath()), StandardCharsets.UTF_8);
  }

  /** A source path in which each class lies in the package that its file declares. */
  static class DeclaredClasses extends ForwardingJavaFileManager<JavaFileManager> {
    final Map<String, String> declared;
    final Set<String> used;

    DeclaredClasses(Map<String, String> declared, Set<String> used) {
      super(compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8));
      this.declared = declared;
      this.used = used;
    }

    @Override
    public boolean hasLocation(Location location) {
      return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
        throws IOException {
      if (location != StandardLocation.SOURCE_PATH) return super.list(location, packageName, kinds, recurse);
      List<JavaFileObject> found = new ArrayList<>();
      declared.forEach((name, path) -> {
        String itsPackage = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        if (itsPackage.equals(packageName)) found.add(new Source(path, name, used));
      });
      return found;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
      return file instanceof Source ? ((Source) file).className : super.inferBinaryName(location, file);
    }
  }

  static class Source extends SimpleJavaFileObject {
    final String path;
    final String className;
    final Set<String> used;

    Source(String path, String className, Set<String> used) {
      super(new File(path).toURI(), Kind.SOURCE);
      this.path = path;
      this.className = className;
      this.used = used;
    }

    @Override
    public String getName() {
      return path;
    }

    @Override
    public boolean isNameCompatible(String className, Kind kind) {
      return !className.contains("-info");
    }

    @Override
    public CharSequence getCharContent(boolean ignoreErrors) throws IOException {
      used.add(path);
      return textOf(path);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Source && ((Source) other).path.equals(path);
    }

    @Override
    public int hashCode() {
      return path.hashCode();
    }
  }
}

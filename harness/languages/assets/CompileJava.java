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
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Runs inside the sandbox, as: SOURCES -- SIBLINGS -- OPTIONS. Does what javac does, but lets a
 * file have any name, and prints the main class of the first source.
 */
public class CompileJava {
  static final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();

  public static void main(String[] arguments) throws IOException {
    List<String> args = List.of(arguments);
    List<String> sources = new ArrayList<>(args.subList(0, args.indexOf("--")));
    List<String> siblings = args.subList(sources.size() + 1, args.lastIndexOf("--"));
    List<String> options = args.subList(args.lastIndexOf("--") + 1, args.size());

    var messages = new DiagnosticCollector<JavaFileObject>();
    boolean compiled = task(sources, options, messages).call();
    if (!compiled && missesDefinition(messages)) {
      for (String sibling : siblings) {
        if (mainClassOf(sibling) == null && parses(sibling)) sources.add(sibling);
      }
      messages = new DiagnosticCollector<>();
      compiled = task(sources, options, messages).call();
    }
    if (!compiled) {
      messages.getDiagnostics().forEach(System.err::println);
      System.exit(1);
    }
    String mainClass = mainClassOf(sources.get(0));
    if (mainClass == null) {
      System.err.println(sources.get(0) + ": error: no class has a main method");
      System.exit(1);
    }
    System.out.print(mainClass);
  }

  static boolean missesDefinition(DiagnosticCollector<JavaFileObject> messages) {
    return messages.getDiagnostics().stream()
        .anyMatch(message -> message.getCode().matches(".*(cant\\.resolve|doesnt\\.exist).*"));
  }

  static boolean parses(String path) throws IOException {
    var messages = new DiagnosticCollector<JavaFileObject>();
    task(List.of(path), List.of(), messages).parse();
    return messages.getDiagnostics().isEmpty();
  }

  static String mainClassOf(String path) throws IOException {
    CompilationUnitTree unit =
        task(List.of(path), List.of(), new DiagnosticCollector<>()).parse().iterator().next();
    String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    return mainClassAmong(unit.getTypeDecls(), prefix);
  }

  /** Where several classes have a main method, the public one wins. */
  static String mainClassAmong(List<? extends Tree> declarations, String prefix) {
    String found = null;
    for (Tree declaration : declarations) {
      if (!(declaration instanceof ClassTree)) continue;
      ClassTree type = (ClassTree) declaration;
      String name = prefix + type.getSimpleName();
      boolean hasMain = type.getMembers().stream().anyMatch(CompileJava::isMain);
      if (hasMain && type.getModifiers().getFlags().contains(Modifier.PUBLIC)) return name;
      if (found == null) found = hasMain ? name : mainClassAmong(type.getMembers(), name + "$");
    }
    return found;
  }

  static boolean isMain(Tree member) {
    return member instanceof MethodTree && ((MethodTree) member).getName().contentEquals("main");
  }

  static JavacTask task(
      List<String> paths, List<String> options, DiagnosticCollector<JavaFileObject> messages) {
    List<Source> sources = new ArrayList<>();
    for (String path : paths) sources.add(new Source(path));
    return (JavacTask) compiler.getTask(null, null, messages, options, null, sources);
  }

  static class Source extends SimpleJavaFileObject {
    final String path;

    Source(String path) {
      super(new File(path).toURI(), Kind.SOURCE);
      this.path = path;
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
      return new String(Files.readAllBytes(new File(path).toPath()), StandardCharsets.UTF_8);
    }
  }
}

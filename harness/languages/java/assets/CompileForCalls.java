import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.DiagnosticCollector;

/**
 * Runs inside the sandbox, as: FOLDER COUNT SOURCES -- OTHERS -- OPTIONS. Compiles as CompileJava does,
 * but needs no main method. A call may name a class that SOURCES do not use, so each file among the
 * first COUNT of OTHERS that compiles is added, in FOLDER. Prints three lists: the files that SOURCES
 * needed, the classes of the first source, and the classes of the files that did not compile. A NUL
 * follows each item and each list.
 */
public class CompileForCalls {
  public static void main(String[] arguments) throws IOException {
    List<String> args = List.of(arguments).subList(2, arguments.length);
    List<String> sources = args.subList(0, args.indexOf("--"));
    List<String> others = args.subList(sources.size() + 1, args.lastIndexOf("--"));
    List<String> options = args.subList(args.lastIndexOf("--") + 1, args.size());

    Map<String, String> declared = CompileJava.classesOf(sources, others);
    Set<String> used = CompileJava.compileOrExit(sources, declared, options);

    List<String> elsewhere = new ArrayList<>(options);
    elsewhere.addAll(List.of("-d", arguments[0]));
    List<String> unused = new ArrayList<>(others.subList(0, Integer.parseInt(arguments[1])));
    unused.removeAll(used);
    unused.retainAll(declared.values());
    // Where two declare one class, the earlier file must be the last to write it.
    Collections.reverse(unused);
    List<String> broken = new ArrayList<>();
    for (String path : unused) {
      if (!compiles(path, declared, elsewhere)) broken.addAll(classesIn(path, declared));
    }
    for (Iterable<String> list : List.of(used, classesIn(sources.get(0), declared), broken)) {
      for (String item : list) System.out.print(item + "\0");
      System.out.print("\0");
    }
  }

  static boolean compiles(String path, Map<String, String> declared, List<String> options) {
    try {
      return CompileJava.compile(List.of(path), declared, options, new DiagnosticCollector<>()) != null;
    } catch (RuntimeException compilerCrash) {
      return false;
    }
  }

  static List<String> classesIn(String path, Map<String, String> declared) {
    List<String> names = new ArrayList<>();
    for (String name : declared.keySet()) {
      if (declared.get(name).equals(path)) names.add(name);
    }
    return names;
  }
}

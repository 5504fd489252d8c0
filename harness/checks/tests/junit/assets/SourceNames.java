import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.DiagnosticCollector;

/** The classes that one of the instructor's sources may mean, as far as its text says. */
class SourceNames extends TreeScanner<Void, Void> {
  final List<String> topLevel = new ArrayList<>();

  private final String path;
  private final String ownPrefix;
  /** Each ends in a dot. */
  private final List<String> starPrefixes = new ArrayList<>(List.of("java.lang."));
  /** By their simple names. */
  private final Map<String, String> imported = new HashMap<>();
  private final Set<String> simpleNames = new HashSet<>();
  private final Set<String> qualifiedNames = new HashSet<>();

  SourceNames(String path) throws IOException {
    this.path = path;
    CompilationUnitTree unit = CompileJava.parse(path, new DiagnosticCollector<>());
    ownPrefix = CompileJava.prefixOf(unit);
    for (Tree type : unit.getTypeDecls()) {
      if (type instanceof ClassTree) topLevel.add(ownPrefix + ((ClassTree) type).getSimpleName());
    }
    scan(unit, null);
  }

  boolean uses(String className) {
    if (qualifiedNames.contains(className)) return true;
    String simple = simpleNameOf(className);
    String prefix = className.substring(0, className.length() - simple.length());
    boolean isVisible = prefix.equals(ownPrefix) || starPrefixes.contains(prefix);
    return isVisible && simpleNames.contains(simple) && !imported.containsKey(simple);
  }

  /** What the simple name of this class would mean in each package that is imported whole. */
  List<String> starImportsNamedLike(String className) {
    List<String> names = new ArrayList<>();
    for (String prefix : starPrefixes) names.add(prefix + simpleNameOf(className));
    names.remove(className);
    return names;
  }

  /** Changes the file, and none of its line numbers. */
  void addImport(String className) throws IOException {
    imported.put(simpleNameOf(className), className);
    qualifiedNames.add(className);
    String text = CompileJava.textOf(path);
    String statement = "import " + className + ";";
    String changed =
        ownPrefix.isEmpty()
            ? statement + text
            : text.replaceFirst("(?m)^\\s*package\\s[\\w\\s.]+;", "$0" + statement.replace("$", "\\$"));
    Files.writeString(Path.of(path), changed);
  }

  @Override
  public Void visitImport(ImportTree tree, Void none) {
    String name = tree.getQualifiedIdentifier().toString();
    if (name.endsWith(".*")) starPrefixes.add(name.substring(0, name.length() - 1));
    else if (!tree.isStatic()) imported.put(simpleNameOf(name), name);
    return super.visitImport(tree, none);
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void none) {
    simpleNames.add(tree.getName().toString());
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void none) {
    Tree first = tree;
    while (first instanceof MemberSelectTree) first = ((MemberSelectTree) first).getExpression();
    if (first instanceof IdentifierTree) qualifiedNames.add(tree.toString());
    return super.visitMemberSelect(tree, none);
  }

  private static String simpleNameOf(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}

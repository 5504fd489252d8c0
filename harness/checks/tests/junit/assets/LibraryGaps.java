import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Finds the errors in the tests that a library's version causes, and that no student can fix. */
class LibraryGaps {
  private static final String LIBRARY =
      "(?:org\\.(?:junit|assertj|hamcrest|mockito|easymock)|com\\.google\\.common\\.truth)\\b";
  private static final Pattern NO_PACKAGE = Pattern.compile("package " + LIBRARY + "\\S* does not exist");
  private static final Pattern NO_SYMBOL =
      Pattern.compile("symbol: +(?:class|method|static|variable) (\\w+).*\\s+location: (.*)");
  private static final Pattern IN_LIBRARY = Pattern.compile("(?:package|class|@?interface|.* of type) " + LIBRARY);
  /** Up to a place in the chain itself, once the arguments are taken out. */
  private static final Pattern IN_CHAIN = Pattern.compile("\\b(?:assertThat\\w*|import\\s+static\\s+" + LIBRARY + ")[\\w\\s.]*$");

  /** Null where each of them may be the student's. */
  static Diagnostic<?> firstIn(List<Diagnostic<? extends JavaFileObject>> errors, List<String> classPath)
      throws IOException {
    Set<String> searched = new HashSet<>();
    for (var error : errors) {
      String message = error.getMessage(Locale.ROOT);
      if (NO_PACKAGE.matcher(message).matches()) return error;
      Matcher symbol = NO_SYMBOL.matcher(message);
      if (!symbol.find()) continue;
      String name = symbol.group(1);
      String location = symbol.group(2);
      boolean isUnnamed = location.matches("class\\s*(capture#.*)?");
      boolean isOfLibrary = isUnnamed ? isInLibraryChain(error) : IN_LIBRARY.matcher(location).lookingAt();
      // With a result of another type, assertThat offers other methods. Those are somewhere in the jar.
      if (isOfLibrary && searched.add(name) && !isNamedIn(classPath, name)) return error;
    }
    return null;
  }

  /** The compiler names no class for a static import, or for a later link of AssertJ's chains. */
  private static boolean isInLibraryChain(Diagnostic<? extends JavaFileObject> error) throws IOException {
    if (error.getSource() == null || error.getEndPosition() < 0) return false;
    String before = error.getSource().getCharContent(true).subSequence(0, (int) error.getEndPosition()).toString();
    String statement = before.substring(before.lastIndexOf(';') + 1);
    for (String longer = ""; !longer.equals(statement); ) {
      longer = statement;
      statement = statement.replaceAll("\\([^()]*\\)", "");
    }
    return IN_CHAIN.matcher(statement).find();
  }

  private static boolean isNamedIn(List<String> classPath, String name) throws IOException {
    // A class file has the length of a name before it.
    String constant = "\0" + (char) name.length() + name;
    for (String path : classPath) {
      if (!path.endsWith(".jar")) continue;
      try (var jar = new ZipFile(path)) {
        for (var entry : Collections.list(jar.entries())) {
          byte[] bytes = jar.getInputStream(entry).readAllBytes();
          if (new String(bytes, StandardCharsets.ISO_8859_1).contains(constant)) return true;
        }
      }
    }
    return false;
  }
}

import com.sun.source.util.JavacTask;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.Elements;

/**
 * All that the compiler can learn of some compiled classes, and of those that they name. Where it is
 * equal for two submissions, the tests compile to the same classes with both.
 */
class Signatures {
  private final List<String> reached;
  private final String folder;
  private final Elements elements;

  private Signatures(Set<String> classes, String folder, String libraries) {
    this.reached = new ArrayList<>(classes);
    this.folder = folder;
    var options = List.of("-proc:none", "-cp", folder + ":" + libraries);
    var task = CompileJava.compiler.getTask(null, null, message -> {}, options, null, null);
    this.elements = ((JavacTask) task).getElements();
  }

  /** Empty where they cannot be compared. */
  static String of(Set<String> classes, String folder, String libraries) {
    try {
      var signatures = new Signatures(classes, folder, libraries);
      var text = new StringBuilder(Runtime.version() + " " + classes);
      for (int at = 0; at < signatures.reached.size(); at++) {
        String name = signatures.reached.get(at);
        text.append('\n').append(name).append(signatures.describe(signatures.elements.getTypeElement(name)));
      }
      return text.toString();
    } catch (RuntimeException unreadable) {
      return "";
    }
  }

  private String describe(Element element) {
    List<Object> parts = new ArrayList<>(List.of(element.getKind(), element.getModifiers(), element.getSimpleName()));
    parts.add(element.asType());
    if (element instanceof Parameterizable) {
      for (var parameter : ((Parameterizable) element).getTypeParameters()) parts.add(parameter.getBounds());
    }
    if (element instanceof VariableElement) {
      Object constant = ((VariableElement) element).getConstantValue();
      if (constant != null) parts.add(elements.getConstantExpression(constant));
    }
    if (element instanceof ExecutableElement) {
      var method = (ExecutableElement) element;
      parts.addAll(List.of(method.getThrownTypes(), method.isVarArgs(), "" + method.getDefaultValue()));
    }
    if (element instanceof TypeElement) {
      var type = (TypeElement) element;
      parts.addAll(List.of(type.getSuperclass(), type.getInterfaces(), type.getAnnotationMirrors()));
    }
    String text = parts.toString();
    reachClassesIn(text);
    return element instanceof TypeElement ? text + describeMembers((TypeElement) element) : text;
  }

  private String describeMembers(TypeElement type) {
    // Which classes a sealed one permits cannot be asked in Java 11.
    if (type.getModifiers().toString().contains("sealed")) throw new UnsupportedOperationException();
    List<String> inOrder = new ArrayList<>();
    List<String> members = new ArrayList<>();
    for (Element member : type.getEnclosedElements()) {
      if (member.getKind().name().equals("RECORD_COMPONENT")) inOrder.add(member.toString());
      else if (!member.getModifiers().contains(Modifier.PRIVATE) && !isInitialiser(member)) members.add(describe(member));
    }
    Collections.sort(members);
    return inOrder + "" + members;
  }

  private static boolean isInitialiser(Element member) {
    return member.getSimpleName().contentEquals("<clinit>");
  }

  private void reachClassesIn(String text) {
    for (String name : text.split("[^\\p{javaJavaIdentifierPart}.]+|\\.\\.\\.")) {
      if (!reached.contains(name) && isInFolder(name)) reached.add(name);
    }
  }

  /** Of "a.B.C", any of the dots may stand for a folder or for an outer class. */
  private boolean isInFolder(String name) {
    for (String path = name.replace('.', '$'); ; path = path.replaceFirst("\\$", "/")) {
      if (new File(folder, path + ".class").isFile()) return true;
      if (!path.contains("$")) return false;
    }
  }
}

package casegrade.calls;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Java source, while it is written. It is meant for a file in the entry's package. */
final class Source {
  /** More than a report shows. A large argument is cut there. */
  private static final int MAX_LENGTH = 10_000;
  private static final int MOST_ROWS = 10;

  private final StringBuilder text = new StringBuilder();
  private final Classes classes;
  private final boolean usesRows;
  private int depth;
  final Set<String> imports = new TreeSet<>();
  boolean canCompile = true;

  /** With `usesRows`, a table such as a grid gets a line for each row. */
  Source(Classes classes, boolean usesRows) {
    this.classes = classes;
    this.usesRows = usesRows;
  }

  Source add(String more) {
    text.append(more);
    return this;
  }

  Source addAll(List<Argument> arguments) {
    for (int at = 0; at < arguments.size() && nextItem(at, false); at++) {
      arguments.get(at).write(this);
    }
    return this;
  }

  Source addName(Class<?> type) {
    if (type.isArray()) return addName(type.getComponentType()).add("[]");
    String name = type.getCanonicalName() == null ? type.getName() : type.getCanonicalName();
    if (type.isPrimitive()) return add(name);
    if (!Modifier.isPublic(type.getModifiers())) requireBeside(type);
    if (Modifier.isPrivate(type.getModifiers())) canCompile = false;
    if (isBeside(type)) return add(name.substring(classes.entryPackage().length()));
    if (Classes.isOwn(type) || classes.declares(type.getSimpleName())) return add(name);
    if (!name.equals("java.lang." + type.getSimpleName())) imports.add(name);
    return add(type.getSimpleName());
  }

  /** For what only its own package can use. */
  void requireBeside(Class<?> type) {
    canCompile &= isBeside(type);
  }

  Source addLiteral(Object value) {
    if (value instanceof String) return add(quote(cut((String) value), '"'));
    if (value instanceof Character) return add(quote(value.toString(), '\''));
    if (value instanceof Long) return add(value + "L");
    if (value instanceof Short) return add("(short) " + value);
    if (value instanceof Byte) return add("(byte) " + value);
    if (!(value instanceof Double || value instanceof Float)) return add(String.valueOf(value));
    double number = ((Number) value).doubleValue();
    if (Double.isFinite(number)) return add(value + (value instanceof Float ? "f" : ""));
    addName(value.getClass());
    return add(number > 0 ? ".POSITIVE_INFINITY" : number < 0 ? ".NEGATIVE_INFINITY" : ".NaN");
  }

  /** Whether these items get a line each. */
  boolean beginItems(List<Argument> items) {
    if (depth++ > 0 || !usesRows || items.size() < 2 || items.size() > MOST_ROWS) return false;
    for (Argument item : items) {
      if (!item.isCompound()) return false;
    }
    return new Source(classes, false).addAll(items).text.length() > 50;
  }

  /** Whether there is room for it. */
  boolean nextItem(int at, boolean inRows) {
    add(at == 0 ? "" : inRows ? "," : ", ").add(inRows ? "\n  " : "");
    return !isFull();
  }

  Source endItems(boolean inRows) {
    depth--;
    return add(inRows ? "\n" : "");
  }

  boolean isFull() {
    return text.length() > MAX_LENGTH;
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private boolean isBeside(Class<?> type) {
    String name = type.getName();
    return name.substring(0, name.lastIndexOf('.') + 1).equals(classes.entryPackage());
  }

  private static String cut(String text) {
    return text.substring(0, Math.min(text.length(), MAX_LENGTH));
  }

  /** A literal. In double quotes, it is also a string in JSON. */
  static String quote(String text, char mark) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append(mark);
    for (int at = 0; at < text.length(); at++) {
      char each = text.charAt(at);
      int escape = each < ' ' ? "\n\r\t".indexOf(each) : -1;
      if (each == mark || each == '\\') quoted.append('\\').append(each);
      else if (each >= ' ' && each < 127) quoted.append(each);
      else if (escape != -1) quoted.append('\\').append("nrt".charAt(escape));
      else if (isVisible(text.codePointAt(at))) {
        quoted.appendCodePoint(text.codePointAt(at));
        at += Character.charCount(text.codePointAt(at)) - 1;
      } else quoted.append("\\u").append(Integer.toHexString(0x10000 | each), 1, 5);
    }
    return quoted.append(mark).toString();
  }

  private static boolean isVisible(int codePoint) {
    int type = Character.getType(codePoint);
    // The types from SPACE_SEPARATOR to SURROGATE are separators, controls and their kin.
    return type != Character.UNASSIGNED
        && (type < Character.SPACE_SEPARATOR || type > Character.SURROGATE);
  }
}

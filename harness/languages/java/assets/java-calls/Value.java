package casegrade.calls;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A value of the assignment's, as request.ts packs it. It has no Java type yet. */
final class Value {
  static final char NULL = 'n';
  static final char BOOLEAN = 'b';
  static final char INTEGER = 'i';
  static final char FLOAT = 'f';
  static final char STRING = 's';
  static final char LIST = 'l';
  static final char SET = 'e';
  static final char MAP = 'm';

  final char kind;
  /** Null for a list, a set or a map. */
  final String text;
  /** A map's keys and values take turns. */
  final List<Value> items;

  Value(char kind, String text, List<Value> items) {
    this.kind = kind;
    this.text = text;
    this.items = items;
  }

  static Value readFrom(String path) throws IOException {
    try (FileInputStream file = new FileInputStream(path)) {
      byte[] bytes = file.readAllBytes();
      char[] units = new char[bytes.length / 2];
      for (int at = 0; at < units.length; at++) {
        units[at] = (char) (bytes[2 * at] & 255 | bytes[2 * at + 1] << 8);
      }
      return read(units, new int[1]);
    }
  }

  private static Value read(char[] units, int[] position) {
    int at = position[0];
    char kind = units[at++];
    int size = 0;
    while (units[at] != ':') size = 10 * size + units[at++] - '0';
    position[0] = ++at;
    if (kind != LIST && kind != SET && kind != MAP) {
      position[0] += size;
      return new Value(kind, new String(units, at, size), null);
    }
    List<Value> items = new ArrayList<>(size);
    while (items.size() < size) items.add(read(units, position));
    return new Value(kind, null, items);
  }

  List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (Value item : items) texts.add(item.text);
    return texts;
  }

  /** Short enough for a sentence. */
  String describe() {
    if (kind == LIST) return "a list";
    if (kind == SET) return "a set";
    if (kind == MAP) return "a map";
    String start = text.length() > 40 ? text.substring(0, 40) + "..." : text;
    return kind == STRING ? Source.quote(start, '"') : start;
  }
}

package casegrade.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.BaseStream;

/** Writes what the student's code gave as a Value in JSON. See model/call.ts. */
final class Encoder {
  static final String NOTHING = "{\"type\":\"null\",\"isUndefined\":true}";

  private static final int MAX_DEPTH = 100;
  private static final int MAX_SIZE = 32_000_000;

  private final StringBuilder json = new StringBuilder();
  private final List<Object> parents = new ArrayList<>();
  private long size;

  /** A stream or an iterator runs the student's code only now, and may throw anything. */
  static String encode(Object value) throws IllegalAccessException {
    Encoder encoder = new Encoder();
    encoder.add(value);
    return encoder.json.toString();
  }

  static List<String> encodeEach(Object[] values) {
    List<String> encoded = new ArrayList<>();
    for (Object value : values) {
      try {
        encoded.add(encode(value));
      } catch (Throwable usedUp) {
        encoded.add(other(value, "(cannot be read)"));
      }
    }
    return encoded;
  }

  /** The fields that hold an object's state, as far as the program's own classes declare them. */
  static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> each = type; each != null && Classes.isData(each); each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        boolean isState = (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
        if (isState && !field.isSynthetic() && field.trySetAccessible()) fields.add(field);
      }
    }
    return fields;
  }

  private void add(Object value) throws IllegalAccessException {
    size += 32 + (value instanceof String ? ((String) value).length() : 0);
    if (size > MAX_SIZE || parents.size() > MAX_DEPTH) json.append(other(value, "(too large)"));
    else if (value == null) json.append("{\"type\":\"null\"}");
    else if (value instanceof Boolean) json.append("{\"type\":\"boolean\",\"value\":" + value + "}");
    else if (value instanceof Number && isOfJdk(value)) addNumber((Number) value);
    else if (value instanceof Enum) addText(((Enum<?>) value).name());
    else if (isText(value)) addText(value.toString());
    else if (isAmongParents(value)) json.append(other(value, "(itself)"));
    else {
      parents.add(value);
      addCompound(value);
      parents.remove(parents.size() - 1);
    }
  }

  private void addCompound(Object value) throws IllegalAccessException {
    Class<?> type = value.getClass();
    if (type.isArray()) addList(itemsOfArray(value).iterator(), false);
    else if (value instanceof Map) addMap((Map<?, ?>) value, false);
    else if (value instanceof PriorityQueue) addList(inOrder((PriorityQueue<?>) value), false);
    // A Path's items are Paths, without end.
    else if (value instanceof Iterable && !(value instanceof Path)) {
      addList(((Iterable<?>) value).iterator(), value instanceof Set);
    } else if (value instanceof Iterator) addList((Iterator<?>) value, false);
    else if (value instanceof BaseStream) addList(((BaseStream<?, ?>) value).iterator(), false);
    else if (value instanceof Map.Entry) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
      addList(Arrays.asList(entry.getKey(), entry.getValue()).iterator(), false);
    } else if (type.getName().startsWith("java.util.Optional")) add(contentOf(value));
    else if (Classes.isData(type) && !type.isSynthetic() && !(value instanceof Throwable)) {
      Map<String, Object> state = new LinkedHashMap<>();
      for (Field field : fieldsOf(type)) state.putIfAbsent(field.getName(), field.get(value));
      addMap(state, true);
    } else json.append(other(value, null));
  }

  private void addNumber(Number number) {
    String digits = number.toString();
    boolean isWhole = !(number instanceof Double || number instanceof Float || digits.contains("."));
    if (number instanceof BigDecimal) {
      BigDecimal plain = ((BigDecimal) number).stripTrailingZeros();
      isWhole = plain.scale() <= 0 && plain.scale() > -10_000;
      digits = isWhole ? plain.toBigInteger().toString() : Double.toString(plain.doubleValue());
    }
    if (number instanceof Float) digits = digitsOf((Float) number);
    json.append(isWhole ? "{\"type\":\"integer\"" : "{\"type\":\"float\"");
    json.append(",\"digits\":\"").append(digits).append("\"}");
  }

  /** 0.1f means 0.1, and 1e15f means 1e15. But 1 << 30 means itself, and not 1.0737418E9. */
  private static String digitsOf(float number) {
    if (!Float.isFinite(number) || Math.abs(number) <= 1 << 24) return Float.toString(number);
    BigDecimal rounded = new BigDecimal(number).round(new MathContext(6));
    return Double.toString(rounded.floatValue() == number ? rounded.doubleValue() : number);
  }

  private void addText(String text) {
    json.append("{\"type\":\"string\",\"value\":").append(Source.quote(text, '"')).append('}');
  }

  // What is taken before the size runs out ends in a value that equals nothing.
  private void addList(Iterator<?> items, boolean isSet) throws IllegalAccessException {
    json.append(isSet ? "{\"type\":\"list\",\"tag\":\"set\"" : "{\"type\":\"list\"").append(",\"items\":[");
    for (String comma = ""; size <= MAX_SIZE && items.hasNext(); comma = ",") {
      json.append(comma);
      add(items.next());
    }
    json.append("]}");
  }

  private void addMap(Map<?, ?> map, boolean isObject) throws IllegalAccessException {
    json.append("{\"type\":\"map\"" + (isObject ? ",\"isObject\":true" : "") + ",\"entries\":[");
    String start = "[";
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (size > MAX_SIZE) break;
      json.append(start);
      add(entry.getKey());
      json.append(',');
      add(entry.getValue());
      json.append(']');
      start = ",[";
    }
    json.append("]}");
  }

  private boolean isAmongParents(Object value) {
    for (Object parent : parents) {
      if (parent == value) return true;
    }
    return false;
  }

  private static boolean isOfJdk(Object value) {
    return value.getClass().getClassLoader() == null;
  }

  private static boolean isText(Object value) {
    if (!isOfJdk(value)) return false;
    boolean isTime = value.getClass().getName().startsWith("java.time.");
    return value instanceof CharSequence || value instanceof Character || isTime;
  }

  private static List<Object> itemsOfArray(Object array) {
    int length = Math.min(Array.getLength(array), MAX_SIZE / 32);
    List<Object> items = new ArrayList<>(length);
    for (int at = 0; at < length; at++) items.add(Array.get(array, at));
    return items;
  }

  /** Its own iterator follows the heap, which depends on the order of insertion. */
  private static <Item> Iterator<Item> inOrder(PriorityQueue<Item> queue) {
    List<Item> items = new ArrayList<>(queue);
    items.sort(queue.comparator());
    return items.iterator();
  }

  private static Object contentOf(Object optional) {
    if (optional instanceof Optional) return ((Optional<?>) optional).orElse(null);
    if (optional.toString().endsWith(".empty")) return null;
    if (optional instanceof OptionalInt) return ((OptionalInt) optional).getAsInt();
    if (optional instanceof OptionalLong) return ((OptionalLong) optional).getAsLong();
    return ((OptionalDouble) optional).getAsDouble();
  }

  /** Without `shown`, the value shows itself. */
  private static String other(Object value, String shown) {
    Class<?> type = value == null ? Object.class : value.getClass();
    // A lambda's name, and so its text, differs from run to run.
    String name = type.isSynthetic() ? "lambda" : type.getSimpleName();
    if (shown == null) shown = type.isSynthetic() || type == Object.class ? "<" + name + ">" : "" + value;
    Json other = new Json().text("type", "other").text("typeName", name);
    return other.text("shown", shown.substring(0, Math.min(shown.length(), 500))).toString();
  }
}

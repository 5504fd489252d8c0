package casegrade.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;

/** An array, a collection or a map. The student's code may change it. */
final class Container extends Argument {
  private static final int MOST_PAIRS_IN_MAP_OF = 10;

  private final Class<?> concrete;
  /** A map's keys and values take turns. */
  private final List<Argument> items;

  private Container(Class<?> type, Class<?> concrete, Fit fit, List<Argument> items) {
    super(type, fit.holding(items));
    this.concrete = concrete;
    this.items = items;
  }

  /** Null if the type holds no items. */
  static Argument ofList(Value value, DeclaredType type, Converter converter)
      throws Misfit, NoSuchMethodException {
    Class<?> raw = type.raw;
    boolean isSet = value.kind == Value.SET;
    if (raw.getName().startsWith("java.util.stream.")) return ofStream(value, type, converter);
    Class<?> concrete = raw;
    if (!raw.isArray()) {
      Class<?> usual = isSet ? LinkedHashSet.class : ArrayList.class;
      Class<?>[] choices = {
        usual, ArrayList.class, LinkedHashSet.class, LinkedList.class, TreeSet.class
      };
      concrete = concreteFor(raw, Collection.class, choices);
      if (concrete == null) return null;
    }
    boolean isTyped = raw.isArray() || Iterable.class.isAssignableFrom(raw);
    boolean isSameSort = isSet == Set.class.isAssignableFrom(concrete);
    Fit fit =
        !isTyped ? Fit.converted(100) : isSameSort ? Fit.direct(raw.isArray() ? 0 : 1) : Fit.converted(0);
    return new Container(raw, concrete, fit, converter.convertAll(value.items, type.argument(0)));
  }

  /** Null if the type is no Map. */
  static Argument ofMap(Value value, DeclaredType type, Converter converter) throws Misfit {
    Class<?> concrete = concreteFor(type.raw, Map.class, LinkedHashMap.class, TreeMap.class);
    if (concrete == null) return null;
    List<Argument> items = new ArrayList<>();
    for (Value item : value.items) items.add(converter.convert(item, type.argument(items.size() % 2)));
    Fit fit = Map.class.isAssignableFrom(type.raw) ? Fit.EXACT : Fit.converted(100);
    return new Container(type.raw, concrete, fit, items);
  }

  static Argument ofCharacters(String text) {
    List<Argument> items = new ArrayList<>();
    for (char each : text.toCharArray()) items.add(new Literal(char.class, Fit.EXACT, each));
    return new Container(char[].class, char[].class, Fit.converted(3), items);
  }

  private static Argument ofStream(Value value, DeclaredType type, Converter converter)
      throws Misfit, NoSuchMethodException {
    Class<?> primitive = Numbers.primitiveIn(type.raw);
    DeclaredType array = (primitive == null ? type.argument(0) : new DeclaredType(primitive)).arrayOf();
    var stream = Arrays.class.getMethod("stream", primitive == null ? Object[].class : array.raw);
    if (stream.getReturnType() != type.raw) return null;
    List<Argument> content = List.of(converter.convert(value, array));
    return new Made(type.raw, Fit.converted(1).holding(content), stream, content);
  }

  private static Class<?> concreteFor(Class<?> declared, Class<?> family, Class<?>... choices) {
    for (Class<?> each : choices) {
      if (declared.isAssignableFrom(each)) return each;
    }
    if (!family.isAssignableFrom(declared) || Classes.isOwn(declared)) return null;
    for (var constructor : declared.getConstructors()) {
      if (constructor.getParameterCount() > 0) continue;
      return Modifier.isAbstract(declared.getModifiers()) ? null : declared;
    }
    return null;
  }

  @Override
  @SuppressWarnings("unchecked")
  Object make() throws ReflectiveOperationException {
    Object[] made = makeAll(items);
    if (concrete.isArray()) {
      Object array = Array.newInstance(concrete.getComponentType(), made.length);
      for (int at = 0; at < made.length; at++) Array.set(array, at, made[at]);
      return array;
    }
    Object container = concrete.getConstructor().newInstance();
    for (int at = 0; at < made.length; at++) {
      if (container instanceof Map) ((Map<Object, Object>) container).put(made[at], made[++at]);
      else ((Collection<Object>) container).add(made[at]);
    }
    return container;
  }

  @Override
  void write(Source source) {
    source.add("new ").addName(concrete);
    if (concrete.isArray()) writeBraces(source.add(" "));
    else if (items.isEmpty()) source.add("<>()");
    else if (Map.class.isAssignableFrom(concrete)) writeMap(source);
    // These have no short form: a Stack cannot copy, and a lone null would be taken for an array.
    else if (concrete == Stack.class || items.size() == 1 && hasNull()) writeCalls(source, "add", 1);
    else writeList(source);
  }

  private void writeBraces(Source source) {
    source.add("{");
    boolean inRows = source.beginItems(items);
    for (int at = 0; at < items.size() && source.nextItem(at, inRows); at++) {
      Argument item = items.get(at);
      if (item instanceof Container && item.type.isArray()) ((Container) item).writeBraces(source);
      else item.write(source);
    }
    source.endItems(inRows).add("}");
  }

  private void writeList(Source source) {
    source.add("<>(").addName(hasNull() ? Arrays.class : List.class).add(".");
    // Otherwise a lone array would be taken for the items.
    Class<?> first = items.get(0).type;
    if (items.size() == 1 && first.isArray()) source.add("<").addName(first).add(">");
    source.add(hasNull() ? "asList(" : "of(");
    boolean inRows = source.beginItems(items);
    for (int at = 0; at < items.size() && source.nextItem(at, inRows); at++) {
      items.get(at).write(source);
    }
    source.endItems(inRows).add("))");
  }

  private void writeMap(Source source) {
    if (hasNull() || items.size() > 2 * MOST_PAIRS_IN_MAP_OF) writeCalls(source, "put", 2);
    else source.add("<>(").addName(Map.class).add(".of(").addAll(items).add("))");
  }

  private void writeCalls(Source source, String method, int arity) {
    source.add("<>() {{");
    for (int at = 0; at < items.size() && !source.isFull(); at += arity) {
      source.add(" ").add(method).add("(").addAll(items.subList(at, at + arity)).add(");");
    }
    source.add(" }}");
  }

  private boolean hasNull() {
    for (Argument item : items) {
      if (item.isNull()) return true;
    }
    return false;
  }
}

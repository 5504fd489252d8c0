package casegrade.calls;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A record or another object of the program's own, made from a map as other code could make it. */
final class OwnObject extends Argument {
  private static final Fit FIT = Fit.direct(30);

  private final Made construction;
  /** The fields and setters that take the keys which the constructor does not. */
  private final Map<Member, Argument> settings;

  private OwnObject(Made construction, Map<Member, Argument> settings) {
    super(construction.type, FIT);
    this.construction = construction;
    this.settings = settings;
  }

  /** Null if no constructor suits the keys. */
  static Argument of(Value value, DeclaredType type, Converter converter) throws Misfit {
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int at = 0; at < value.items.size(); at += 2) {
      if (value.items.get(at).kind != Value.STRING) return null;
      entries.put(value.items.get(at).text, value.items.get(at + 1));
    }
    List<Executable> constructors = new ArrayList<>();
    try {
      for (Executable each : Members.constructorsOf(type.raw)) {
        if (!Members.isPrivate(each)) constructors.add(each);
      }
    } catch (Refusal cannotBeMade) {
      return null;
    }
    List<Misfit> misfits = new ArrayList<>();
    for (int taken = entries.size(); taken >= 0; taken--) {
      for (Executable each : constructors) {
        if (each.getParameterCount() != taken || !takesNames(each, entries)) continue;
        try {
          return byNames(each, entries, type, converter);
        } catch (Misfit misfit) {
          misfits.add(misfit);
        }
      }
    }
    if (!misfits.isEmpty()) throw misfits.get(0);
    // A student may name a constructor's parameters freely. Only their order is given.
    List<Value> values = new ArrayList<>(entries.values());
    Overload inOrder = Overload.bestOf(type, constructors, values, converter, misfits);
    if (inOrder == null && !misfits.isEmpty()) throw misfits.get(0);
    if (inOrder == null || inOrder.target.isVarArgs()) return null;
    return new Made(type.raw, FIT, inOrder.target, inOrder.arguments);
  }

  private static boolean takesNames(Executable constructor, Map<String, Value> entries) {
    List<String> left = new ArrayList<>(entries.keySet());
    for (Parameter each : constructor.getParameters()) {
      if (!left.remove(each.getName())) return false;
    }
    for (String name : left) {
      if (setterOf(constructor.getDeclaringClass(), name) == null) return false;
    }
    return true;
  }

  private static Argument byNames(
      Executable constructor, Map<String, Value> entries, DeclaredType type, Converter converter)
      throws Misfit {
    Map<String, Value> left = new LinkedHashMap<>(entries);
    DeclaredType[] types = type.parametersOf(constructor);
    List<Argument> arguments = new ArrayList<>();
    for (Parameter each : constructor.getParameters()) {
      arguments.add(converter.convert(left.remove(each.getName()), types[arguments.size()]));
    }
    Map<Member, Argument> settings = new LinkedHashMap<>();
    for (Map.Entry<String, Value> entry : left.entrySet()) {
      Member setter = setterOf(type.raw, entry.getKey());
      DeclaredType taken =
          setter instanceof Field
              ? type.resolve(((Field) setter).getGenericType())
              : type.parametersOf((Method) setter)[0];
      settings.put(setter, converter.convert(entry.getValue(), taken));
    }
    Made construction = new Made(type.raw, FIT, constructor, arguments);
    return settings.isEmpty() ? construction : new OwnObject(construction, settings);
  }

  /** The method setName, or else a field that other code can assign. */
  private static Member setterOf(Class<?> type, String name) {
    Method first = null;
    for (Method each : Members.allMethodsOf(type)) {
      if (!each.getName().equalsIgnoreCase("set" + name) || each.getParameterCount() != 1) continue;
      if (Members.isPrivate(each) || Members.isStatic(each)) continue;
      if (first == null || each.toString().compareTo(first.toString()) < 0) first = each;
    }
    if (first != null) return first;
    for (Field each : Encoder.fieldsOf(type)) {
      boolean isOpen = !Members.isPrivate(each) && !Modifier.isFinal(each.getModifiers());
      if (isOpen && each.getName().equals(name)) return each;
    }
    return null;
  }

  @Override
  Object make() throws ReflectiveOperationException {
    Object object = construction.make();
    for (Map.Entry<Member, Argument> setting : settings.entrySet()) {
      Object value = setting.getValue().make();
      if (setting.getKey() instanceof Field) ((Field) setting.getKey()).set(object, value);
      else Overload.invoke((Method) setting.getKey(), object, new Object[] {value});
    }
    return object;
  }

  @Override
  void write(Source source) {
    // The braces make a subclass.
    if (Modifier.isFinal(type.getModifiers())) source.canCompile = false;
    construction.write(source);
    source.add(" {{");
    for (Map.Entry<Member, Argument> setting : settings.entrySet()) {
      boolean isField = setting.getKey() instanceof Field;
      source.add(" ").add(setting.getKey().getName()).add(isField ? " = " : "(");
      setting.getValue().write(source);
      source.add(isField ? ";" : ");");
    }
    source.add(" }}");
  }
}

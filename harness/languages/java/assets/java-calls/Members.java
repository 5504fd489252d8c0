package casegrade.calls;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds methods and constructors. Reflection lists them in no fixed order, so they are sorted. */
final class Members {
  private Members() {}

  static List<Executable> constructorsOf(Class<?> type) throws Refusal {
    int modifiers = type.getModifiers();
    if (type.isEnum() || Modifier.isAbstract(modifiers)) throw Refusal.found("abstract");
    if (type.isMemberClass() && !Modifier.isStatic(modifiers)) throw Refusal.found("not-static");
    Map<String, Executable> found = new TreeMap<>();
    for (Constructor<?> each : type.getDeclaredConstructors()) {
      if (!each.isSynthetic()) found.put(keyOf(new DeclaredType(type), each), each);
    }
    return new ArrayList<>(found.values());
  }

  /** The overloads of one name, without those that are overridden. */
  static List<Executable> methodsOf(DeclaredType type, String name) throws Refusal {
    List<Method> all = allMethodsOf(type.raw);
    Map<String, Executable> found = new TreeMap<>();
    for (Method each : all) {
      if (each.getName().equals(name)) found.putIfAbsent(keyOf(type, each), each);
    }
    if (!found.isEmpty()) return new ArrayList<>(found.values());
    TreeSet<String> known = new TreeSet<>();
    for (Method each : all) {
      if (Classes.isOwn(each.getDeclaringClass())) known.add(each.getName());
    }
    throw Refusal.missing(new ArrayList<>(known));
  }

  /** Its own first, and then the inherited ones. */
  static List<Method> allMethodsOf(Class<?> type) {
    List<Class<?>> types = new ArrayList<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) types.add(each);
    for (int at = 0; at < types.size(); at++) {
      for (Class<?> each : types.get(at).getInterfaces()) {
        if (!types.contains(each)) types.add(each);
      }
    }
    List<Method> methods = new ArrayList<>();
    for (Class<?> owner : types) {
      boolean isOwn = Classes.isOwn(owner);
      if (!isOwn && !Modifier.isPublic(owner.getModifiers())) continue;
      for (Method each : owner.getDeclaredMethods()) {
        if (each.isSynthetic() || !isOwn && !Modifier.isPublic(each.getModifiers())) continue;
        if (owner == type || !(owner.isInterface() && isStatic(each))) methods.add(each);
      }
    }
    return methods;
  }

  /** The best of those that can be called. Or else why the one that was meant cannot. */
  static Overload choose(
      DeclaredType type,
      List<Executable> named,
      boolean needsStatic,
      List<Value> values,
      Converter converter)
      throws Refusal {
    List<Executable> callable = new ArrayList<>();
    List<Executable> others = new ArrayList<>();
    for (Executable each : named) {
      (isPrivate(each) || needsStatic && !isStatic(each) ? others : callable).add(each);
    }
    List<Misfit> misfits = new ArrayList<>();
    Overload best = Overload.bestOf(type, callable, values, converter, misfits);
    if (best != null) return best;
    Overload meant = Overload.bestOf(type, others, values, converter, new ArrayList<>());
    if (meant == null && !callable.isEmpty()) throw Refusal.signature(callable, misfits);
    Executable barred = meant == null ? others.get(0) : meant.target;
    if (!isPrivate(barred)) throw Refusal.found("not-static");
    throw Refusal.found(barred instanceof Method ? "private" : "private-constructor");
  }

  static boolean isPrivate(Member member) {
    return Modifier.isPrivate(member.getModifiers());
  }

  static boolean isStatic(Member member) {
    return Modifier.isStatic(member.getModifiers());
  }

  private static String keyOf(DeclaredType owner, Executable member) {
    StringBuilder key = new StringBuilder();
    for (DeclaredType each : owner.parametersOf(member)) key.append(each.raw.getName()).append(' ');
    return key.toString();
  }
}

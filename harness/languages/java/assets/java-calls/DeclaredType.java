package casegrade.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.Map;

/** A type in which each variable and wildcard is replaced by what it stands for, or by its bound. */
final class DeclaredType {
  static final DeclaredType OBJECT = new DeclaredType(Object.class);

  final Class<?> raw;
  /** An array's one argument is the type of its items. */
  private final DeclaredType[] arguments;
  /** Whether the program may compare two such values, which must then have one class. */
  boolean isCompared;
  private Map<Type, DeclaredType> variables;

  DeclaredType(Class<?> raw, DeclaredType... arguments) {
    this.raw = raw;
    this.arguments = arguments;
    isCompared = raw == Comparable.class;
  }

  DeclaredType argument(int at) {
    if (at < arguments.length) return arguments[at];
    return raw.isArray() ? new DeclaredType(raw.getComponentType()) : OBJECT;
  }

  DeclaredType arrayOf() {
    return new DeclaredType(Array.newInstance(raw, 0).getClass(), this);
  }

  DeclaredType[] parametersOf(Executable member) {
    return resolveAll(member.getGenericParameterTypes());
  }

  /** A type that is written in this class, or in one that it inherits from. */
  DeclaredType resolve(Type type) {
    if (type instanceof Class) return new DeclaredType((Class<?>) type);
    if (type instanceof ParameterizedType) {
      ParameterizedType generic = (ParameterizedType) type;
      DeclaredType[] inner = resolveAll(generic.getActualTypeArguments());
      return new DeclaredType((Class<?>) generic.getRawType(), inner);
    }
    if (type instanceof GenericArrayType) {
      return resolve(((GenericArrayType) type).getGenericComponentType()).arrayOf();
    }
    if (type instanceof WildcardType) {
      Type[] lower = ((WildcardType) type).getLowerBounds();
      return resolve(lower.length > 0 ? lower[0] : ((WildcardType) type).getUpperBounds()[0]);
    }
    return resolveVariable((TypeVariable<?>) type);
  }

  private DeclaredType resolveVariable(TypeVariable<?> variable) {
    if (variables == null) {
      variables = new HashMap<>();
      addVariablesOf(this);
    }
    DeclaredType known = variables.get(variable);
    if (known != null) return known;
    // The bound may name the variable again: T extends Comparable<T>.
    variables.put(variable, OBJECT);
    DeclaredType[] bounds = resolveAll(variable.getBounds());
    DeclaredType first = new DeclaredType(bounds[0].raw, bounds[0].arguments);
    for (DeclaredType bound : bounds) first.isCompared |= bound.isCompared;
    variables.put(variable, first);
    return first;
  }

  private void addVariablesOf(DeclaredType type) {
    TypeVariable<?>[] own = type.raw.getTypeParameters();
    for (int at = 0; at < type.arguments.length; at++) {
      // For Tree<?>, the variable's own bound says more.
      if (type.arguments[at].raw != Object.class) variables.put(own[at], type.arguments[at]);
    }
    Type parent = type.raw.getGenericSuperclass();
    if (parent != null) addVariablesOf(resolve(parent));
    for (Type each : type.raw.getGenericInterfaces()) addVariablesOf(resolve(each));
  }

  private DeclaredType[] resolveAll(Type[] types) {
    DeclaredType[] resolved = new DeclaredType[types.length];
    for (int at = 0; at < types.length; at++) resolved[at] = resolve(types[at]);
    return resolved;
  }
}

package casegrade.calls;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;

/** A value that has been given a type. It can be made, and written as the Java that makes it. */
abstract class Argument {
  final Class<?> type;
  final Fit fit;

  Argument(Class<?> type, Fit fit) {
    this.type = type;
    this.fit = fit;
  }

  abstract Object make() throws ReflectiveOperationException;

  abstract void write(Source source);

  boolean isNull() {
    return false;
  }

  /** Whether it holds other values. */
  boolean isCompound() {
    return true;
  }

  static Object[] makeAll(List<Argument> arguments) throws ReflectiveOperationException {
    Object[] made = new Object[arguments.size()];
    for (int at = 0; at < made.length; at++) made[at] = arguments.get(at).make();
    return made;
  }

  /** Null, a String or the box of a primitive. */
  static final class Literal extends Argument {
    private final Object value;

    Literal(Class<?> type, Fit fit, Object value) {
      super(type, fit);
      this.value = value;
    }

    @Override
    Object make() {
      return value;
    }

    @Override
    void write(Source source) {
      source.addLiteral(value);
    }

    @Override
    boolean isNull() {
      return value == null;
    }

    @Override
    boolean isCompound() {
      return false;
    }
  }

  /** Looked up late, since that runs the enum's constructors. */
  static final class EnumConstant extends Argument {
    private final String name;

    EnumConstant(Class<?> type, Fit fit, String name) {
      super(type, fit);
      this.name = name;
    }

    @Override
    Object make() throws ReflectiveOperationException {
      var field = type.getDeclaredField(name);
      field.trySetAccessible();
      return field.get(null);
    }

    @Override
    void write(Source source) {
      source.addName(type).add(".").add(name);
    }

    @Override
    boolean isCompound() {
      return false;
    }
  }

  /** The result of a constructor or of a static method. */
  static final class Made extends Argument {
    private final Executable maker;
    private final List<Argument> arguments;

    Made(Class<?> type, Fit fit, Executable maker, List<Argument> arguments) {
      super(type, fit);
      this.maker = maker;
      this.arguments = arguments;
    }

    @Override
    Object make() throws ReflectiveOperationException {
      return Overload.invoke(maker, null, makeAll(arguments));
    }

    @Override
    void write(Source source) {
      Class<?> owner = maker.getDeclaringClass();
      if (maker instanceof Method) source.addName(owner).add(".").add(maker.getName());
      else source.add("new ").addName(owner).add(owner.getTypeParameters().length > 0 ? "<>" : "");
      source.add("(").addAll(arguments).add(")");
    }
  }
}

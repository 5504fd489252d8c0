package casegrade.calls;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Gives a value the type that a parameter declares, if that loses nothing of it. */
final class Converter {
  final Numbers numbers = new Numbers();

  Argument convert(Value value, DeclaredType type) throws Misfit {
    Argument argument;
    try {
      argument = convertOrNull(value, type);
    } catch (NoSuchMethodException absent) {
      argument = null;
    }
    if (argument == null) throw new Misfit(value, type.raw);
    return argument;
  }

  List<Argument> convertAll(List<Value> values, DeclaredType type) throws Misfit {
    List<Argument> arguments = new ArrayList<>(values.size());
    for (Value value : values) arguments.add(convert(value, type));
    return arguments;
  }

  private Argument convertOrNull(Value value, DeclaredType type)
      throws Misfit, NoSuchMethodException {
    Class<?> raw = type.raw;
    if (raw.getName().startsWith("java.util.Optional")) return optional(value, type);
    switch (value.kind) {
      case Value.NULL:
        return raw.isPrimitive() ? null : new Argument.Literal(raw, Fit.EXACT, null);
      case Value.BOOLEAN:
        if (raw != boolean.class && !raw.isAssignableFrom(Boolean.class)) return null;
        Fit fit = raw.isPrimitive() ? Fit.EXACT : Fit.boxed(raw == Boolean.class ? 0 : 5);
        return new Argument.Literal(raw, fit, Boolean.valueOf(value.text));
      case Value.INTEGER:
      case Value.FLOAT:
        return numbers.convert(value, type);
      case Value.STRING:
        return text(value.text, raw);
      case Value.MAP:
        if (Classes.isData(raw)) return OwnObject.of(value, type, this);
        return Container.ofMap(value, type, this);
      default:
        return Container.ofList(value, type, this);
    }
  }

  private Argument text(String text, Class<?> raw) throws Misfit, NoSuchMethodException {
    if (raw.isAssignableFrom(String.class)) {
      return new Argument.Literal(raw, Fit.direct(raw == String.class ? 0 : 5), text);
    }
    if ((raw == char.class || raw == Character.class) && text.length() == 1) {
      return new Argument.Literal(raw, Fit.converted(raw.isPrimitive() ? 0 : 1), text.charAt(0));
    }
    if (raw.isEnum()) {
      for (Field field : raw.getDeclaredFields()) {
        if (!field.isEnumConstant() || !field.getName().equals(text)) continue;
        return new Argument.EnumConstant(raw, Fit.converted(2), text);
      }
    }
    if (raw == char[].class) return Container.ofCharacters(text);
    if (raw == StringBuilder.class || raw == StringBuffer.class || raw == BigDecimal.class) {
      return fromText(raw, Fit.converted(4), raw.getConstructor(String.class), text);
    }
    if (!raw.getName().startsWith("java.time.")) return null;
    return fromText(raw, Fit.converted(4), raw.getMethod("parse", CharSequence.class), text);
  }

  /** Null if the JDK's `maker` does not take this text. */
  static Argument fromText(Class<?> type, Fit fit, Executable maker, String text) {
    Argument literal = new Argument.Literal(String.class, Fit.EXACT, text);
    Argument made = new Argument.Made(type, fit, maker, List.of(literal));
    try {
      made.make();
      return made;
    } catch (ReflectiveOperationException refused) {
      return null;
    }
  }

  private Argument optional(Value value, DeclaredType type) throws Misfit, NoSuchMethodException {
    Class<?> raw = type.raw;
    Fit fit = Fit.converted(20);
    if (value.kind == Value.NULL) {
      return new Argument.Made(raw, fit, raw.getMethod("empty"), List.of());
    }
    Class<?> primitive = Numbers.primitiveIn(raw);
    List<Argument> content =
        List.of(convert(value, primitive == null ? type.argument(0) : new DeclaredType(primitive)));
    Executable of = raw.getMethod("of", primitive == null ? Object.class : primitive);
    return new Argument.Made(raw, fit.holding(content), of, content);
  }
}

package casegrade.calls;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Gives numbers their types. A number that a type cannot hold does not fit it. */
final class Numbers {
  /** From narrow to wide, as far as javac widens a literal. Then what it never makes of one. */
  private static final List<Class<?>> PRIMITIVES =
      List.of(int.class, long.class, float.class, double.class, short.class, byte.class);
  private static final List<Class<?>> BOXES =
      List.of(Integer.class, Long.class, Float.class, Double.class, Short.class, Byte.class);
  /** The classes that a number has where the parameter leaves the choice. */
  private static final List<Class<?>> NATURAL =
      List.of(Integer.class, Long.class, BigInteger.class, Double.class);

  /** An Integer cannot be compared with a Long, so all of a call's Comparables get the widest class. */
  private int widest;

  boolean hasWidened() {
    return widest > 0;
  }

  /** Null if it does not fit. */
  Argument convert(Value value, DeclaredType type) throws NoSuchMethodException {
    Class<?> raw = type.raw;
    Class<?> natural = naturalClassOf(value);
    if (raw.isPrimitive()) {
      int rank = PRIMITIVES.indexOf(raw);
      int least = BOXES.indexOf(natural);
      boolean isWidening = least != -1 && least <= rank && rank <= PRIMITIVES.indexOf(double.class);
      Fit fit = isWidening ? Fit.direct(rank) : Fit.converted(rank);
      return rank == -1 ? null : as(BOXES.get(rank), value, raw, fit);
    }
    if (raw == natural) return as(raw, value, raw, Fit.boxed(0));
    if (BOXES.contains(raw)) return as(raw, value, raw, Fit.converted(BOXES.indexOf(raw)));
    if (raw == BigInteger.class) return as(raw, value, raw, Fit.converted(2));
    if (raw == BigDecimal.class) return as(raw, value, raw, Fit.converted(7));
    if (!raw.isAssignableFrom(natural)) return null;
    if (type.isCompared) {
      widest = Math.max(widest, NATURAL.indexOf(natural));
      natural = NATURAL.get(widest);
    }
    return as(natural, value, raw, Fit.boxed(5));
  }

  /** int for IntStream and OptionalInt, and so on. Null for a Stream or an Optional. */
  static Class<?> primitiveIn(Class<?> holder) {
    String name = holder.getSimpleName();
    if (name.contains("Int")) return int.class;
    if (name.contains("Long")) return long.class;
    return name.contains("Double") ? double.class : null;
  }

  private static Class<?> naturalClassOf(Value value) {
    if (value.kind == Value.FLOAT) return Double.class;
    if (value.text.length() < 10) return Integer.class;
    int bits = new BigInteger(value.text).bitLength();
    return bits < 32 ? Integer.class : bits < 64 ? Long.class : BigInteger.class;
  }

  private static Argument as(Class<?> box, Value value, Class<?> declared, Fit fit)
      throws NoSuchMethodException {
    if (box == BigInteger.class || box == BigDecimal.class) {
      return Converter.fromText(declared, fit, box.getConstructor(String.class), value.text);
    }
    Object number = box == Double.class || box == Float.class ? real(box, value) : whole(box, value);
    return number == null ? null : new Argument.Literal(declared, fit, number);
  }

  private static Object whole(Class<?> box, Value value) {
    try {
      if (value.kind == Value.FLOAT) return null;
      if (box == Integer.class) return Integer.valueOf(value.text);
      if (box == Long.class) return Long.valueOf(value.text);
      if (box == Short.class) return Short.valueOf(value.text);
      return Byte.valueOf(value.text);
    } catch (NumberFormatException outOfRange) {
      return null;
    }
  }

  /** A fraction is rounded, as its literal would be. An integer must stay the same number. */
  private static Object real(Class<?> box, Value value) {
    double written = Double.parseDouble(value.text);
    double held = box == Float.class ? Float.parseFloat(value.text) : written;
    if (value.kind == Value.INTEGER && value.text.length() > 7) {
      if (Double.isInfinite(held)) return null;
      if (new BigDecimal(held).compareTo(new BigDecimal(value.text)) != 0) return null;
    }
    if (Double.isInfinite(held) != Double.isInfinite(written)) return null;
    if (held == 0 && written != 0) return null;
    return box == Float.class ? (Object) (float) held : (Object) held;
  }
}

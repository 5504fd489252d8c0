package casegrade.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A method or constructor that takes a step's values, and how well it suits them. */
final class Overload {
  final Executable target;
  final List<Argument> arguments = new ArrayList<>();
  /** Whether the last arguments are the items of a varargs parameter. */
  private final boolean isSpread;
  private final DeclaredType[] parameters;
  private Fit fit = Fit.EXACT;

  private Overload(Executable target, DeclaredType[] parameters, boolean isSpread) {
    this.target = target;
    this.parameters = parameters;
    this.isSpread = isSpread;
  }

  /** Null if none takes the values. `misfits` gets a reason for each that takes as many. */
  static Overload bestOf(
      DeclaredType owner,
      List<Executable> candidates,
      List<Value> values,
      Converter converter,
      List<Misfit> misfits) {
    Overload best = null;
    for (Executable target : candidates) {
      DeclaredType[] parameters = owner.parametersOf(target);
      boolean canSpread = target.isVarArgs() && values.size() >= parameters.length - 1;
      for (boolean isSpread : new boolean[] {true, false}) {
        if (isSpread ? !canSpread : values.size() != parameters.length) continue;
        Overload next = new Overload(target, parameters, isSpread);
        try {
          next.take(values, converter);
          if (best == null || next.isBetterThan(best)) best = next;
        } catch (Misfit misfit) {
          misfit.argument = next.arguments.size();
          misfits.add(misfit);
        }
      }
    }
    return best;
  }

  Object invoke(Object receiver, Object[] values) throws ReflectiveOperationException {
    return invoke(target, receiver, isSpread ? gathered(values) : values);
  }

  static Object invoke(Executable target, Object receiver, Object[] values)
      throws ReflectiveOperationException {
    target.trySetAccessible();
    if (target instanceof Method) return ((Method) target).invoke(receiver, values);
    return ((Constructor<?>) target).newInstance(values);
  }

  private void take(List<Value> values, Converter converter) throws Misfit {
    for (Value value : values) {
      Argument argument = converter.convert(value, typeAt(arguments.size()));
      arguments.add(argument);
      fit = fit.and(argument.fit);
    }
    if (isSpread) fit = fit.spread();
  }

  private DeclaredType typeAt(int at) {
    int last = parameters.length - 1;
    return isSpread && at >= last ? parameters[last].argument(0) : parameters[at];
  }

  private boolean isBetterThan(Overload other) {
    int order = fit.compareTo(other.fit);
    return order != 0 ? order < 0 : isAsSpecificAs(other) && !other.isAsSpecificAs(this);
  }

  private boolean isAsSpecificAs(Overload other) {
    for (int at = 0; at < arguments.size(); at++) {
      if (!other.typeAt(at).raw.isAssignableFrom(typeAt(at).raw)) return false;
    }
    return true;
  }

  private Object[] gathered(Object[] values) {
    int last = parameters.length - 1;
    Object rest = Array.newInstance(typeAt(last).raw, values.length - last);
    for (int at = last; at < values.length; at++) Array.set(rest, at - last, values[at]);
    Object[] all = Arrays.copyOf(values, parameters.length);
    all[last] = rest;
    return all;
  }
}

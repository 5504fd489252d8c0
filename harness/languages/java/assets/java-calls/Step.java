package casegrade.calls;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One step, with the method and the arguments that it means. Finding them runs no student's code. */
final class Step {
  final int number;
  final String kind;
  final String name;
  /** The object that it makes, or is called on. */
  final String variable;
  final boolean checksArguments;
  private final List<Value> values;

  /** The class that the step names, or that its object has. */
  Class<?> owner;
  /** Exactly one of these two is null. */
  Overload choice;
  Refusal refusal;

  private Step(int number, List<Value> parts) {
    this.number = number;
    kind = parts.get(0).text;
    name = parts.get(1).text;
    values = parts.get(2).items;
    variable = parts.get(3).text;
    checksArguments = parts.get(4).text.equals("true");
  }

  /** As far as the first that cannot be made. */
  static List<Step> allOf(Value request, Classes classes) {
    Converter converter = new Converter();
    List<Step> steps = allOf(request, classes, converter);
    // A late number may have widened the type of the earlier ones.
    return converter.numbers.hasWidened() ? allOf(request, classes, converter) : steps;
  }

  private static List<Step> allOf(Value request, Classes classes, Converter converter) {
    List<Step> steps = new ArrayList<>();
    Map<String, Class<?>> made = new HashMap<>();
    for (Value written : request.items) {
      Step step = new Step(steps.size(), written.items);
      try {
        step.choose(classes, made, converter);
      } catch (Refusal refusal) {
        step.refusal = refusal;
      } catch (LinkageError | TypeNotPresentException error) {
        step.refusal = new Refusal(Report.abortion(error, null));
      }
      steps.add(step);
      if (step.refusal != null) break;
      if (step.kind.equals("new")) made.put(step.variable, step.owner);
    }
    return steps;
  }

  private void choose(Classes classes, Map<String, Class<?>> made, Converter converter)
      throws Refusal {
    int dot = name.lastIndexOf('.');
    if (kind.equals("new")) owner = classes.named(name);
    else if (kind.equals("method")) owner = made.get(variable);
    else owner = dot == -1 ? classes.entryClassWith(name) : classes.named(name.substring(0, dot));
    // A generator may give a method before any object.
    if (owner == null) throw Refusal.missing(new ArrayList<>());
    DeclaredType type = new DeclaredType(owner);
    List<Executable> named =
        kind.equals("new") ? Members.constructorsOf(owner) : Members.methodsOf(type, lastName());
    choice = Members.choose(type, named, kind.equals("function"), values, converter);
  }

  String lastName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** Void for a constructor. */
  Class<?> resultType() {
    return choice.target instanceof Method ? ((Method) choice.target).getReturnType() : void.class;
  }

  boolean isVoid() {
    return resultType() == void.class && !kind.equals("new");
  }
}

package casegrade.calls;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

/** A call as Java source, with the types that the student declared. See model/call-report.ts. */
final class CallSource {
  private CallSource() {}

  /** As JSON. */
  static String of(List<Step> steps, Classes classes) {
    Source shown = new Source(classes, true);
    addCall(addStatements(shown, steps, "\n"), steps.get(steps.size() - 1), false);
    Json json = new Json().text("shown", shown.toString());
    return json.text("program", programOf(steps, classes)).toString();
  }

  /** A program that makes the call, and prints what the case checks. Null if none can. */
  private static String programOf(List<Step> steps, Classes classes) {
    Step last = steps.get(steps.size() - 1);
    Source body = addStatements(new Source(classes, false), steps, " ");
    List<Argument> checked = last.checksArguments ? last.choice.arguments : List.of();
    for (int at = 0; at < checked.size(); at++) {
      body.addName(checked.get(at).type).add(" " + nameOfArgument(at) + " = ");
      body.addAll(checked.subList(at, at + 1)).add("; ");
    }
    boolean hasResult = last.resultType() != void.class;
    String end = hasResult ? beginPrint(body, last.resultType()) : ";";
    addCall(body, last, last.checksArguments).add(end);
    for (int at = 0; at < checked.size(); at++) {
      end = beginPrint(body.add(" "), checked.get(at).type);
      body.add(nameOfArgument(at)).add(end);
    }
    body.add(" } }\n");
    String main = new Source(classes, false).addName(String.class).toString();
    if (!body.canCompile || body.isFull()) return null;
    StringBuilder program = new StringBuilder();
    String prefix = classes.entryPackage();
    if (!prefix.isEmpty()) program.append("package " + prefix.substring(0, prefix.length() - 1) + "; ");
    for (String each : body.imports) program.append("import " + each + "; ");
    program.append("class TryCall { public static void main(" + main + "[] $) throws Throwable { ");
    return program.append(body).toString();
  }

  /** All the steps but the last. */
  private static Source addStatements(Source source, List<Step> steps, String between) {
    for (Step step : steps.subList(0, steps.size() - 1)) {
      if (step.kind.equals("new")) source.addName(step.owner).add(" " + step.variable + " = ");
      addCall(source, step, false).add(";").add(between);
    }
    return source;
  }

  private static Source addCall(Source source, Step step, boolean namesArguments) {
    if (step.kind.equals("new")) source.add("new ").addName(step.owner);
    else if (step.kind.equals("method")) source.add(step.variable + "." + step.name);
    else source.addName(step.owner).add("." + step.lastName());
    if (!Modifier.isPublic(step.choice.target.getModifiers())) {
      source.requireBeside(step.choice.target.getDeclaringClass());
    }
    source.add("(");
    if (!namesArguments) return source.addAll(step.choice.arguments).add(")");
    for (int at = 0; at < step.choice.arguments.size() && source.nextItem(at, false); at++) {
      source.add(nameOfArgument(at));
    }
    return source.add(")");
  }

  private static String nameOfArgument(int at) {
    return "argument" + (at + 1);
  }

  /** Returns what must follow the expression. */
  private static String beginPrint(Source source, Class<?> type) {
    source.addName(System.class).add(".out.println(");
    boolean isStream = type.getName().startsWith("java.util.stream.");
    if (!isStream && !type.isArray()) return ");";
    boolean isNested = type.isArray() && !type.getComponentType().isPrimitive();
    source.addName(Arrays.class).add(isNested ? ".deepToString(" : ".toString(");
    return isStream ? ".toArray()));" : "));";
  }
}

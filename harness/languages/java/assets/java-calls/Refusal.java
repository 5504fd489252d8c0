package casegrade.calls;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;

/** A step cannot be made. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;
  private static final int MOST_NAMES = 200;

  /** A CallOutcome, as JSON. */
  final String outcome;

  Refusal(Json outcome) {
    super(null, null, false, false);
    this.outcome = outcome.toString();
  }

  static Refusal missing(List<String> known) {
    return new Refusal(missingAmong(known));
  }

  static Refusal missingClass(String name, List<String> known) {
    return new Refusal(missingAmong(known).text("className", name));
  }

  /** The name is there, in a form that the step cannot use. */
  static Refusal found(String how) {
    return new Refusal(missingAmong(List.of()).text("found", how));
  }

  /** None of these takes the step's values. Without a misfit, none takes as many. */
  static Refusal signature(List<Executable> candidates, List<Misfit> misfits) {
    List<String> signatures = new ArrayList<>();
    for (Executable each : candidates) signatures.add(signatureOf(each));
    Json outcome = new Json().text("kind", "signature").texts("signatures", signatures);
    Misfit furthest = null;
    for (Misfit each : misfits) {
      if (furthest == null || each.argument > furthest.argument) furthest = each;
    }
    if (furthest == null) return new Refusal(outcome);
    Json misfit = new Json().put("argument", furthest.argument).text("value", furthest.value);
    return new Refusal(outcome.put("misfit", misfit.text("type", furthest.type)));
  }

  private static Json missingAmong(List<String> known) {
    List<String> first = known.subList(0, Math.min(known.size(), MOST_NAMES));
    return new Json().text("kind", "missing").texts("known", first);
  }

  private static String signatureOf(Executable member) {
    List<String> parameters = new ArrayList<>();
    for (Parameter each : member.getParameters()) {
      String type = withoutPackages(each.getParameterizedType().getTypeName());
      if (each.isVarArgs()) type = type.substring(0, type.length() - 2) + "...";
      parameters.add(each.isNamePresent() ? type + " " + each.getName() : type);
    }
    String head = member.getDeclaringClass().getSimpleName();
    if (member instanceof Method) {
      String result = withoutPackages(((Method) member).getGenericReturnType().getTypeName());
      head = (Members.isStatic(member) ? "static " : "") + result + " " + member.getName();
    }
    return head + "(" + String.join(", ", parameters) + ")";
  }

  private static String withoutPackages(String type) {
    return type.replaceAll("[\\p{L}\\d_]+[.$]", "");
  }
}

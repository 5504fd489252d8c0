package casegrade.junit;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Leaves out single runs of a parameterized or repeated test, which no filter gets to see. */
public final class JUnit5Skipper implements ExecutionCondition {
  /** Unique ids. */
  static final Set<String> unwanted = new HashSet<>();

  static volatile boolean isInUnwanted;

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return unwanted.contains(context.getUniqueId())
        ? ConditionEvaluationResult.disabled("not wanted")
        : ConditionEvaluationResult.enabled("wanted");
  }
}

package casegrade.junit;

import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;

/** Leaves out single tests of a factory, for which no condition is asked. It needs JUnit 5.8. */
public final class JUnit5DynamicSkipper implements InvocationInterceptor {
  @Override
  public void interceptDynamicTest(
      Invocation<Void> test, DynamicTestInvocationContext dynamic, ExtensionContext context)
      throws Throwable {
    if (JUnit5Skipper.isInUnwanted) test.skip();
    else test.proceed();
  }
}

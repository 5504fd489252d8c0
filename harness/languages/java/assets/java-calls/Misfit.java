package casegrade.calls;

/** A value that a type cannot hold. It may lie deep inside an argument. */
final class Misfit extends Exception {
  private static final long serialVersionUID = 1;

  final String value;
  final String type;
  /** From 0. */
  int argument;

  Misfit(Value value, Class<?> type) {
    super(null, null, false, false);
    this.value = value.describe();
    this.type = type.getSimpleName();
  }
}

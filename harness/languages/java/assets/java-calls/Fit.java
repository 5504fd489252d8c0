package casegrade.calls;

/**
 * How well values suit their types. The phases are javac's: without boxing, with it, and then with
 * varargs. After those comes what javac would refuse for a plain literal, such as "a" for a char.
 */
final class Fit implements Comparable<Fit> {
  private static final int DIRECT = 0;
  private static final int BOXED = 1;
  private static final int SPREAD = 2;
  private static final int CONVERTED = 3;
  private static final int CONVERTED_AND_SPREAD = 4;

  static final Fit EXACT = direct(0);

  private final int phase;
  /** Within a phase, the lowest wins: 1 is an int before it is a long. */
  private final int rank;

  private Fit(int phase, int rank) {
    this.phase = phase;
    this.rank = rank;
  }

  static Fit direct(int rank) {
    return new Fit(DIRECT, rank);
  }

  static Fit boxed(int rank) {
    return new Fit(BOXED, rank);
  }

  static Fit converted(int rank) {
    return new Fit(CONVERTED, 10 + rank);
  }

  /** Of two arguments together. */
  Fit and(Fit other) {
    return new Fit(Math.max(phase, other.phase), rank + other.rank);
  }

  Fit spread() {
    return new Fit(phase == CONVERTED ? CONVERTED_AND_SPREAD : SPREAD, rank);
  }

  /** Of a container with these items. The worst item counts, so that their number plays no part. */
  Fit holding(Iterable<Argument> items) {
    int worst = 0;
    for (Argument item : items) worst = Math.max(worst, item.fit.rank);
    return new Fit(phase, rank + 2 * worst);
  }

  @Override
  public int compareTo(Fit other) {
    return phase != other.phase ? phase - other.phase : rank - other.rank;
  }
}

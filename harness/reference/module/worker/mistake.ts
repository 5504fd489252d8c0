/** The reference broke its contract. The message reads on from a subject: "returned nothing". */
export class Mistake extends Error {
  readonly hint: string | undefined;
  /** "file:line", where the stack does not hold it. */
  readonly where: string | undefined;

  constructor(what: string, hint?: string, where?: string) {
    super(what);
    this.hint = hint;
    this.where = where;
  }
}

/** The reference has no `run`, function or method with which to answer. */
export class Gap extends Mistake {}

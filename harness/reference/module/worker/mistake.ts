/** The reference broke its contract. The message reads on from a subject: "returned nothing". */
export class Mistake extends Error {
  constructor(
    what: string,
    readonly hint?: string,
    /** "file:line", where the stack does not hold it. */
    readonly where?: string,
  ) {
    super(what);
  }
}

/** The reference has no `run`, function or method with which to answer. */
export class Gap extends Mistake {}

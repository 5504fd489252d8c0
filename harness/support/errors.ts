/** Where something stands in a file that a person wrote. Lines and columns count from 1. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** The call, the assignment or another input is wrong, and the person who made it can fix it. */
export class UsageError extends Error {
  override readonly name = "UsageError";
  readonly place: Place | undefined;
  readonly hint: string | undefined;

  constructor(cause: string, { place, hint }: { place?: Place; hint?: string } = {}) {
    super(place ? `${formatPlace(place)}: ${cause}` : cause);
    this.place = place;
    this.hint = hint;
  }
}

/** The grader could not do its job. This never becomes a score. */
export class GraderError extends Error {
  override readonly name = "GraderError";
  readonly hint: string | undefined;

  constructor(message: string, { hint, cause }: { hint?: string; cause?: unknown } = {}) {
    super(message, { cause });
    this.hint = hint;
  }
}

export function formatPlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hintOf(error: unknown): string | undefined {
  return error instanceof UsageError || error instanceof GraderError ? error.hint : undefined;
}

/** The `code` of a system error, such as "ENOENT". */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** Whether a call to the operating system failed, as opposed to our own code. */
export function isSystemError(error: unknown): boolean {
  return error instanceof Error && "syscall" in error;
}

/** Nothing, if the text is not JSON. Its shape is the caller's to check. */
export function jsonOf<T = unknown>(text: string | undefined): T | undefined {
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** The lines of a string that a framework printed in quotes, so that a diff can show them. */
export function unquoted(text: string): string {
  return text.slice(1, -1).replace(/\\([n"\\])/g, (_, sign) => (sign === "n" ? "\n" : sign));
}

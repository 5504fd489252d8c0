import type { ReferenceOutput } from "casegrade";

/** A mistake of whoever runs the reference as a tool. */
export class BadInput extends Error {}

/** Ends as a command-line tool would. Any other throw stays a fault of the reference. */
export function refusingBadInput(answer: () => ReferenceOutput): ReferenceOutput {
  try {
    return answer();
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    return { stderr: `maze: ${error.message}\n`, exit: 2 };
  }
}

export function wholeNumber(name: string, text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new BadInput(`${name} must be a whole number of up to 15 digits, and is "${text}"`);
}

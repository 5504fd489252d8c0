import type { Node } from "../../../languages/syntax/tree.ts";

/** Code that breaks a rule. `text` follows the place in a sentence. */
export interface Site {
  at: Node;
  text: string;
}

export function notAllowed(at: Node, what: string): Site {
  return { at, text: `${what}, which is not allowed` };
}

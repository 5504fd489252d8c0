// Definitions that leave no trace, or no plain name, in an object file.
import type { Token } from "./c-tokens.ts";

const takesArguments = /^_*(attribute|decltype|typeof|alignas|Alignas|Atomic|requires|explicit)_*$/;
const leavesNoSymbol = /^(_*inline_*|template|constexpr|consteval|auto)$/;

/** The names of the macros that tokens, as they were written, define. */
export function macrosDefined(tokens: readonly Token[]): Token[] {
  return tokens.filter(
    (_, at) => tokens[at - 2]?.text === "#" && tokens[at - 1]?.text === "define",
  );
}

/** The names of the inline functions, templates and functions in namespaces, but of no member. */
export function functionsDefined(tokens: readonly Token[]): Token[] {
  const names: Token[] = [];
  let head: Token[] = [];
  let [depth, namespaces] = [0, 0];
  for (const token of tokens) {
    const { text } = token;
    if (depth === 0 && (text === ";" || text === "}")) {
      if (text === "}") namespaces--;
      head = [];
    } else if (depth === 0 && text === "{") {
      const words = head.map((each) => each.text);
      const opensScope = words.includes("namespace") || words.at(-2) === "extern";
      const isUnlisted = namespaces > 0 || words.some((word) => leavesNoSymbol.test(word));
      if (opensScope) namespaces++;
      else depth++;
      if (!opensScope && isUnlisted) names.push(...functionName(head));
      head = [];
    } else {
      if (/^[)\]}]$/.test(text)) depth--;
      else if (depth === 0) head.push(token);
      if (/^[([{]$/.test(text)) depth++;
    }
  }
  return names;
}

/** `head` is what stands before a body, without what is inside its brackets. */
function functionName(head: Token[]): Token[] {
  let angles = 0;
  for (const [at, { text }] of head.entries()) {
    if (text === "operator") return [];
    if (/^(<|>+)$/.test(text)) angles += text === "<" ? 1 : -text.length;
    if (angles > 0) continue;
    if (text === "=") return [];
    const name = head[at - 1];
    if (text !== "(" || !name || takesArguments.test(name.text)) continue;
    const isPlain = /^\w+$/.test(name.text) && !/^(::|~)$/.test(head[at - 2]?.text ?? "");
    return isPlain && head[at + 1]?.text !== "(" ? [name] : [];
  }
  return [];
}

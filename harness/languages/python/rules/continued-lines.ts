const parts =
  /#.*|("""|''')(?:\\[\s\S]|[^\\])*?(?:\1|$)|(["'])(?:\\[\s\S]|(?!\2)[^\\\n])*\2?|[()[\]{}\n]/g;
const indent = " ".repeat(80);

/** Between brackets, Python ignores indentation. The grammar takes too little of it for a block's end. */
export function withContinuedLinesIndented(code: string): string {
  let depth = 0;
  return code.replace(parts, (part) => {
    if (part === "\n") return depth > 0 ? part + indent : part;
    if (part.length === 1) depth += Number("([{".includes(part)) - Number(")]}".includes(part));
    return part;
  });
}

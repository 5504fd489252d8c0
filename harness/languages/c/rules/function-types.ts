const parts =
  /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){1,8}'|\w+(?=(\s*\()?)|\S/g;
const isNoFunction =
  /^(_\w+|static_assert|asm|typeof|decltype|alignas|int|void|char|long|double|float|bool|unsigned)$/;

/** Old C lets a function leave out its type, as in `main() { … }`. The grammar does not. */
export function withFunctionTypes(code: string): string {
  let [depth, isAtStart] = [0, true];
  return code.replace(parts, (part, bracket?: string) => {
    if (/^(\/[*/]|static$)/.test(part)) return part;
    const lacksType = depth === 0 && isAtStart && bracket && !isNoFunction.test(part);
    if (part === "{" || part === "}") depth += part === "{" ? 1 : -1;
    isAtStart = part === ";" || part === "}";
    return lacksType ? `int ${part}` : part;
  });
}

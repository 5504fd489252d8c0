// mustNotImport.
import { type Violation, violationAt } from "../violation.ts";
import { type Region, type Token, tokensOf } from "./c-tokens.ts";
import { type RuledSource, withIncludes } from "./ruled-source.ts";

const directive = /#(?:include|include_next|import) [<"](?:\.\/)*([^>"]+)/;
const everything = /^bits\/(stdc|extc)\+\+\.h$/;
const cHeader =
  /^c?(assert|ctype|errno|fenv|float|inttypes|limits|locale|math|setjmp|signal|std(arg|bool|def|int|io|lib)|string|time|wchar|wctype)(\.h)?$/;

export async function includeViolations(
  source: RuledSource,
  mustNotImport: readonly string[],
): Promise<Violation[]> {
  const own = (await withIncludes(source)).filter(({ isOwn }) => isOwn);
  return own.flatMap(headersIn).flatMap(({ text: header, ...at }) => {
    const name = mustNotImport.find((each) => includes(header, each, source.compiler));
    if (!name) return [];
    const what = everything.test(header) && name !== header ? `${header}, and so ${name}` : header;
    return violationAt(at, `includes ${what}, which is not allowed`);
  });
}

// The output still has its comments, so only tokens tell a directive from one that is commented out.
function headersIn(region: Region): Token[] {
  const lines = region.text.split("\n");
  return tokensOf(region).flatMap((token, at, all) => {
    const isDirective = token.text === "#" && /^(include|import)/.test(all[at + 1]?.text ?? "");
    const header = isDirective && directive.exec(lines[token.line - region.line] ?? "")?.[1];
    return header ? { ...token, text: header } : [];
  });
}

function includes(header: string, forbidden: string, compiler: string): boolean {
  const wanted = forbidden.replace(/^<|>$/g, "");
  if (everything.test(header) && (/^\w+$/.test(wanted) || cHeader.test(wanted))) return true;
  // C++ has both <string> and <string.h>.
  const names = wanted === "string" && compiler !== "gcc" ? [wanted] : [wanted, `${wanted}.h`];
  const path = `/${cName(header)}`;
  return names.some((name) => path.endsWith(`/${cName(name)}`)) || path.startsWith(`/${wanted}/`);
}

/** <cmath> is <math.h>. */
function cName(header: string): string {
  const name = header.startsWith("c") && cHeader.exec(header)?.[1];
  return name && header === `c${name}` ? `${name}.h` : header;
}

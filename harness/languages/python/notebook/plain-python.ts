// IPython's own syntax to Python, line for line. What only concerns the screen or the shell is left out.

/** A cell's code. It has the cell's lines, each at its own number. */
export interface PlainCell {
  lines: string[];
  /** `%%capture`: what it prints is no output. */
  isSilent: boolean;
}

const runsItsBody = /^(time|capture|prun)$/;
const escapeSign = /^[%!?]/;
const assignedEscape = /^([^=#"'%!]+)=\s*(!|%(?=[a-z_]))/i;
const help = /^[^#"']*\?\s*(#.*)?$/;
// In a cell of one line, IPython takes these without their "%".
const bareMagic =
  /^(pip|conda|ls|ll|cd|pwd|cat|mkdir|rm|cp|mv|who|whos|clear|history|matplotlib|load_ext|timeit)(\s+(?!-=)[\w./~"'-].*)?$/;

export function plainPython(written: readonly string[]): PlainCell {
  let lines = unindented(written);
  let isSilent = false;
  for (;;) {
    // Colab allows comments before a cell's magic.
    const at = lines.findIndex((line) => !/^\s*(#|$)/.test(line));
    const [, name, rest = ""] = /^%%(\w+)(.*)/.exec(lines[at] ?? "") ?? [];
    if (!name) break;
    if (!runsItsBody.test(name)) {
      const code = /^(write)?file$/.test(name) ? writeFile(rest, lines.slice(at + 1)) : "";
      return { lines: lines.map((_, index) => (index === at ? code : "")), isSilent };
    }
    isSilent ||= name === "capture";
    lines = unindented(lines.with(at, ""));
  }
  const [only = "", second] = lines.filter((line) => line.trim() !== "");
  const isMagic = second === undefined && bareMagic.test(only.trimEnd());
  return { lines: isMagic ? lines.map(() => "") : withoutEscapes(lines), isSilent };
}

/** IPython forgives an indented first line, and the prompts of a pasted session. */
function unindented(lines: readonly string[]): string[] {
  const first = lines.find((line) => line.trim() !== "") ?? "";
  const indent = first.slice(0, first.length - first.trimStart().length);
  const shifted = lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
  if (!/^>>>( |$)/.test(first.trimStart())) return shifted;
  return shifted.map((line) => line.replace(/^(>>>|\.\.\.)( |$)/, ""));
}

function withoutEscapes(lines: readonly string[]): string[] {
  const statement = new StatementEnd();
  let isEscapeContinued = false;
  return lines.map((line) => {
    const code = line.trimStart();
    const indent = line.slice(0, line.length - code.length);
    const replacement = isEscapeContinued ? "" : statement.isReached ? leftOut(code) : undefined;
    if (replacement !== undefined) {
      isEscapeContinued = line.endsWith("\\");
      return indent + replacement;
    }
    // `%time` runs the statement after it.
    const plain = statement.isReached
      ? indent + code.replace(/^([^=#"'%!]+=\s*)?%time\s+/, "$1")
      : line;
    statement.read(plain);
    return plain;
  });
}

/** What stands in for a statement that is not Python. */
function leftOut(code: string): string | undefined {
  const [, target, sign] = assignedEscape.exec(code) ?? [];
  if (/^([^=#"'%!]+=\s*)?%time\s+\S/.test(code)) return undefined;
  if (target && !/[([]/.test(target.replace(/\([^()]*\)|\[[^[\]]*\]/g, "")))
    return `${target}= ${sign === "!" ? "[]" : "None"}`;
  const script = /^%run\s+(?:-\w\s+)*([\w./-]+\.py)\s*$/.exec(code)?.[1];
  if (script) {
    const names = `__import__("runpy").run_path("${script}", globals(), __name__).items()`;
    return `globals().update({key: value for key, value in ${names} if key[:2] != "__"})`;
  }
  if (/^%pylab\b/.test(code))
    return 'exec("from pylab import *; import numpy, matplotlib", globals())';
  return escapeSign.test(code) || help.test(code) ? "pass" : undefined;
}

function writeFile(options: string, body: readonly string[]): string {
  const mode = /\s(-a|--append)\s/.test(options) ? "a" : "w";
  const path = options
    .replace(/\s(-a|--append)\s/, "")
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2");
  const text = body.join("\n").replace(/\n?$/, "\n");
  const write = `__file.write(${JSON.stringify(text)}); __import__("importlib").invalidate_caches()`;
  return `with open(${JSON.stringify(path)}, "${mode}") as __file: ${write}`;
}

/** Follows brackets, strings and backslashes, after which a "%" at a line's start is Python's own. */
class StatementEnd {
  isReached = true;
  private depth = 0;
  private quote = "";

  read(line: string): void {
    let isContinued = false;
    for (let at = 0; at < line.length; at++) {
      const character = line.charAt(at);
      if (character === "\\") isContinued = ++at === line.length;
      else if (this.quote) {
        if (!line.startsWith(this.quote, at)) continue;
        at += this.quote.length - 1;
        this.quote = "";
      } else if (character === "#") break;
      else if (character === '"' || character === "'") {
        this.quote = line.startsWith(character.repeat(3), at) ? character.repeat(3) : character;
        at += this.quote.length - 1;
      } else if ("([{".includes(character)) this.depth++;
      else if (")]}".includes(character)) this.depth = Math.max(0, this.depth - 1);
    }
    if (this.quote.length === 1 && !isContinued) this.quote = "";
    this.isReached = !isContinued && !this.quote && this.depth === 0;
  }
}

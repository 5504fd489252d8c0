// A test's full name is the framework's, such as "test_a.py::Stack::test_pop[3]". People write any
// end of it, with any separator.

const separators = /::|[./#]/g;

/** Whether `name` is a test of this group. The group "" has every test. */
export function isInGroup(name: string, group: string): boolean {
  return group === "" || (name.startsWith(group) && /^(::|[./[(])/.test(name.slice(group.length)));
}

/** Whether a name from the assignment means this test. Without its parameters, it means each of them. */
export function isNamed(name: string, written: string): boolean {
  const wanted = written.replace(separators, ".");
  return endsOf(name).some((end) => end === wanted || /^[[(]/.test(restAfter(end, wanted)));
}

/** Whether `select` takes this test. Only `*` and `?` are special, as names hold brackets. */
export function isSelected(name: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => {
    // "*stack*" must not take every test of stack_test.py.
    const ends = endsOf(pattern.includes(".py") ? name : name.replace(/^[^[]*?\.py::/, ""));
    const glob = pattern.replace(separators, ".");
    return ends.some((end) => [glob, `${glob}.*`, `${glob}[*`].some((each) => fits(end, each)));
  });
}

/** The names without the files and classes that they all share. */
export function shortNames(names: readonly string[]): string[] {
  const [first = ""] = names;
  const head = first.replace(/[[( ].*/s, "");
  const fileEnd = head.indexOf("::");
  const starts = [...head.matchAll(fileEnd === -1 ? /^[^/]*?\.|(?<=^[^/]*)\./g : /::/g)]
    .map(({ index, 0: match }) => index + match.length)
    .filter((at) => names.every((name) => name.length > at && name.startsWith(first.slice(0, at))));
  return names.map((name) => name.slice(starts.at(-1) ?? 0));
}

/** The whole name and each of its ends, with "." for every separator. */
function endsOf(name: string): string[] {
  const plain = name.replace(separators, ".");
  const head = plain.replace(/[[(].*/s, "");
  const starts = [...head.matchAll(/\./g)].map(({ index }) => index + 1);
  return [0, ...starts].map((at) => plain.slice(at));
}

function restAfter(text: string, start: string): string {
  return text.startsWith(start) ? text.slice(start.length) : "";
}

/** Without backtracking, as a student's program may have chosen the name. */
function fits(text: string, glob: string): boolean {
  let reached = [0];
  for (const sign of glob.split("")) {
    const [least] = reached;
    if (least === undefined) return false;
    reached =
      sign === "*"
        ? Array.from({ length: text.length + 1 - least }, (_, at) => least + at)
        : reached
            .filter((at) => at < text.length && (sign === "?" || text[at] === sign))
            .map((at) => at + 1);
  }
  return reached.includes(text.length);
}

import { showName } from "../entry-path.ts";
import type { Expected } from "../names.ts";
import { blackboard } from "./layouts/blackboard.ts";
import { brightspace } from "./layouts/brightspace.ts";
import { canvas } from "./layouts/canvas.ts";
import { gradescope } from "./layouts/gradescope.ts";
import { itemsOf, type Layout, type Sorting } from "./layouts/layout.ts";
import { moodle } from "./layouts/moodle.ts";
import { isPacked, plain } from "./layouts/plain.ts";
import type { Item, Source } from "./sources/source.ts";

// The surest signs first: the others' names can hold two numbers in a row, as Canvas's do.
const layouts: Layout[] = [gradescope, moodle, blackboard, brightspace, canvas];

const className = /^(class|course|section|students|submissions|downloads?|handins?)(?![a-z])/i;
const taskName =
  /^(hw|homework|lab|assignment|project|pset|ps|exercise|ex|part|task|submission|solution|code|work)(?![a-z])/i;
const projectPart = /^(src|include|lib|tests?|docs?|build|bin|makefile|main\.\w+)$/i;

interface Download {
  kind: Source["kind"];
  /** Without its extension. */
  name: string;
  expected: Expected;
}

/** Finds the level at which the students are, and the layout that they are in. */
export async function sortClass(items: readonly Item[], download: Download): Promise<Sorting> {
  for (const layout of layouts) {
    const sorting = await layout(items, download.expected);
    if (sorting) return sorting;
  }
  const outer = plain(items, download.expected);
  const [lone, ...others] = outer.attempts.flatMap(itemsOf);
  if (lone?.type !== "folder" || others.length > 0) return outer;
  const inner = await sortClass(lone.list(), download);
  if (inner.layout === "plain" && !isWrapper(lone, inner, download)) return outer;
  const isInDoubt = inner.layout === "plain" && inner.attempts.length === 1;
  const notice = `The folder ${showName(lone.path)} was taken for the class, and not for a student.`;
  return {
    ...inner,
    strays: [...outer.strays, ...inner.strays],
    notices: isInDoubt ? [notice] : [],
  };
}

/** Whether a lone folder holds the class, and is not the work of the class's only student. */
function isWrapper(folder: Item, inner: Sorting, { kind, name, expected }: Download): boolean {
  const students = inner.attempts.flatMap(itemsOf);
  const [first] = students;
  if (!first) return false;
  const isOfProject = (item: Item): boolean =>
    projectPart.test(item.name) ||
    expected.patterns.some((pattern) => pattern.split("/")[0] === item.name);
  if (students.every(isOfProject)) return false;
  if (className.test(folder.name) || taskName.test(folder.name) || folder.name === name)
    return true;
  // An instructor's own solution or Makefile may lie beside the students.
  const unexpected = students.filter(
    (item) => isPacked(item) && !isOfProject(item) && !taskName.test(item.name),
  );
  if (unexpected.length > 3) return true;
  if (folder.list().some(isOfProject) || students.every((item) => taskName.test(item.name)))
    return false;
  if (students.length === 1) return kind === "archive" && isPacked(first);
  // Under "*.c", several files may as well be one student's.
  return (
    kind === "archive" || students.some((item) => isPacked(item) || !expected.matches(item.name))
  );
}

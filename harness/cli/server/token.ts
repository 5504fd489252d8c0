import { stringify } from "csv-stringify/sync";
import { readCourseFiles } from "../../course/load-course.ts";
import { courseWith } from "../../course/people.ts";
import type { Course, Person } from "../../model/course.ts";
import { openTokens } from "../../store/open-store.ts";
import { UsageError } from "../../support/errors.ts";
import { didYouMean } from "../../support/nearest.ts";
import { count } from "../../support/text.ts";
import { notify, print } from "../terminal.ts";

export interface TokenOptions {
  all?: boolean;
  missing?: boolean;
  revoke?: boolean;
}

export async function token(
  folder: string,
  id: string | undefined,
  { all, missing, revoke }: TokenOptions,
): Promise<void> {
  if ((id !== undefined) === Boolean(all || missing)) {
    throw new UsageError("name one person, or else pass --all or --missing", {
      hint: "casegrade token COURSE ID",
    });
  }
  const files = readCourseFiles(folder);
  const store = openTokens(folder);
  try {
    const course = courseWith(files, store.members.all());
    const named = id === undefined ? [...course.people.values()] : [personOf(course, id)];
    const holders = new Set(missing ? store.tokens.holders() : []);
    const people = named.filter((person) => !holders.has(person.id));
    const ids = people.map((person) => person.id);
    if (revoke) {
      store.tokens.revoke(ids);
      notify(
        `Revoked the ${ids.length === 1 ? `token of ${ids[0]}` : count(ids.length, "token")}.`,
      );
      return;
    }
    const tokens = store.tokens.issue(ids);
    const rows = people.map((person, index) => [
      person.id,
      person.name,
      person.role,
      tokens[index],
    ]);
    if (id !== undefined) print(tokens.join(""));
    else
      process.stdout.write(
        stringify([["id", "name", "role", "token"], ...rows], { escape_formulas: true }),
      );
  } finally {
    store.close();
  }
}

function personOf({ people }: Course, id: string): Person {
  const person = people.get(id);
  if (person) return person;
  throw new UsageError(`"${id}" is not on the roster`, {
    hint: didYouMean(id, people.keys()) ?? "Add them to the roster first.",
  });
}

import type { Student } from "../../../model/class.ts";
import type { Item, Stray } from "../sources/source.ts";
import type { Submitter } from "./gradescope-metadata.ts";
import { type Attempt, type Sorting, studentOf, type Work } from "./layout.ts";

const metadataName = "submission_metadata.yml";

const absent: Work = {
  kind: "unreadable",
  cause: `${metadataName} lists this submission, but the download does not hold it`,
  hint: "Export the submissions again.",
};

/** `submission_<id>` folders, and a file that says whose they are. */
export async function gradescope(items: readonly Item[]): Promise<Sorting | undefined> {
  const metadata = items.find(({ name, type }) => name === metadataName && type === "file");
  if (!metadata || !items.some(({ name }) => /^submission_\d+/.test(name))) return undefined;
  const { readMetadata } = await import("./gradescope-metadata.ts");
  const unclaimed = new Map(
    items.filter((item) => item !== metadata).map((item) => [item.name, item]),
  );
  const attempts = readMetadata(metadata).flatMap(({ key, submitters, time }) => {
    const item = unclaimed.get(key) ?? unclaimed.get(`${key}.zip`);
    if (item && submitters.length > 0) unclaimed.delete(item.name);
    const work: Work = item
      ? { kind: "files", parts: [{ item, at: item.type === "folder" ? "" : item.name }] }
      : absent;
    return submitters.map(
      (submitter): Attempt => ({
        student: studentFrom(submitter),
        label: item?.path ?? key,
        time,
        team: key,
        work,
      }),
    );
  });
  const reason = `${metadataName} names nobody who handed it in`;
  const strays = [...unclaimed.values()].map(({ path }): Stray => ({ path, reason }));
  return { layout: "Gradescope", attempts, strays };
}

function studentFrom({ sid, email, name }: Submitter): Student {
  return studentOf(sid || email || name, name || email || sid, {
    aliases: sid && email ? [email] : [],
  });
}

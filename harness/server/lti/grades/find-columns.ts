// Which columns an LMS's course has: from its launches, and from its list of line items.
import { z } from "zod";
import type { Column } from "../../../store/lms/columns.ts";
import { keyOfLmsCourse, type LmsCourse } from "../../../store/lms/courses.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import { webAddress } from "../addresses.ts";
import { LmsError } from "../lms-error.ts";
import type { VerifiedLaunch } from "../lti.ts";
import { scopes } from "../names.ts";
import type { Needs } from "./needs.ts";

type Found = Omit<Column, "id"> & { id?: number };

const most = { columns: 1000, url: 2000, text: 200 };
const text = z
  .string()
  .catch("")
  .transform((given) => given.slice(0, most.text).trim());
const pagesSchema = z.array(z.array(z.object({ id: z.string(), label: text, resourceId: text })));

export function learnFromLaunch({ store }: Needs, launch: VerifiedLaunch): void {
  const { lmsCourse, assignment, lineItem } = launch;
  const url = addressOf(lineItem);
  if (!url) return;
  const known = columnsByPath(store.lms.columns.all(), lmsCourse).get(pathOf(url));
  store.lms.columns.save([{ ...seen(lmsCourse, url, known), named: assignment?.key }]);
}

/** Throws an `LmsError` if the whole list cannot be had. Nothing changes then. */
export async function learnFromList({ store, lti }: Needs, lmsCourse: LmsCourse): Promise<void> {
  const items = await lineItemsOf(lti, lmsCourse);
  if (lti.stopped.aborted) return;
  const known = columnsByPath(store.lms.columns.all(), lmsCourse);
  const listed = new Map<string, Found>();
  for (const { id, label, resourceId: given } of items) {
    const url = addressOf(id);
    if (!url) continue;
    const before = known.get(pathOf(url));
    const resourceId = given.toLowerCase();
    if (!before && !resourceId) continue;
    const column = { ...seen(lmsCourse, url, before), label: harmlessLine(label), resourceId };
    // The link was picked again, which outdates what its last launch said.
    if (resourceId && (before?.resourceId ?? resourceId) !== resourceId) column.named = undefined;
    listed.set(pathOf(url), column);
  }
  if (listed.size > most.columns)
    throw new LmsError(`The LMS lists more than ${most.columns} columns of casegrade's.`);
  // One that was never listed may be newer than the list, unless the LMS has itself said that it is gone.
  const isKnownToGo = ({ id, resourceId }: Column): boolean =>
    resourceId !== undefined ||
    [...store.lms.deliveries.of(id).values()].some(({ failure }) => failure?.cause === "not-found");
  const gone = [...known]
    .filter(([path, column]) => !listed.has(path) && column.lmsCourse === keyOfLmsCourse(lmsCourse))
    .flatMap(([, column]) => (isKnownToGo(column) ? { ...column, isGone: true } : []));
  store.lms.columns.save([...listed.values(), ...gone]);
}

async function lineItemsOf(
  { client }: Needs["lti"],
  lmsCourse: LmsCourse,
): Promise<z.infer<typeof pagesSchema>[number]> {
  const url = lmsCourse.lineItemsUrl;
  const scope = [scopes.readLineItems, scopes.lineItems].find((each) =>
    lmsCourse.scopes.includes(each),
  );
  if (!url || !scope) throw new LmsError("The LMS does not let casegrade list its columns.");
  const accept = "application/vnd.ims.lis.v2.lineitemcontainer+json";
  const { data } = pagesSchema.safeParse(await client.pages(lmsCourse, { url, scope, accept }));
  if (!data) throw new LmsError("The LMS's answer is not a list of columns.");
  return data.flat();
}

function seen(lmsCourse: LmsCourse, url: URL, known: Column | undefined): Found {
  const { issuer, context } = lmsCourse;
  const place = { issuer, context, lmsCourse: keyOfLmsCourse(lmsCourse), url: url.href };
  if (!known) return { ...place, label: "", isGone: false, round: 0 };
  if (!known.isGone) return { ...known, ...place };
  // It may have come back without its grades.
  return { ...known, ...place, resourceId: undefined, isGone: false, round: known.round + 1 };
}

function columnsByPath(all: Column[], { issuer, context }: LmsCourse): Map<string, Column> {
  const own = all.filter((each) => each.issuer === issuer && each.context === context);
  return new Map(own.map((each) => [pathOf(new URL(each.url)), each]));
}

// A school's Canvas can have several host names.
function pathOf({ pathname, search }: URL): string {
  return pathname + search;
}

function addressOf(given = ""): URL | undefined {
  return given.length <= most.url ? webAddress(given) : undefined;
}

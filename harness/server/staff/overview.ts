// The page that `casegrade grade` writes about a class, from the results that there are so far.
import type { CourseAssignment } from "../../model/course.ts";
import type { Report } from "../../model/report.ts";
import type { PageParts } from "../../report/html/page.ts";
import { Overview } from "../../report/overview/overview.ts";
import { getOrMake, remember } from "../../support/collections.ts";
import { count } from "../../support/text.ts";
import type { AssignmentVersion } from "../live/assignment-version.ts";
import { paced } from "../paced.ts";
import type { Services } from "../services.ts";
import type { StudentStatus } from "../status/student-status.ts";
import { staffReportPath } from "../web/paths.ts";
import { classNotices } from "./class-notices.ts";
import { type Class, servedClassOf, studentOf } from "./class-of.ts";
import { KeptCases } from "./kept-cases.ts";
import { LastUsed } from "./last-used.ts";
import { problemList } from "./parts.ts";

interface Kept {
  cases: KeptCases;
  pages: WeakMap<readonly StudentStatus[], Promise<PageParts>>;
}

const kept = new LastUsed<AssignmentVersion, Kept>(3);

export async function overviewPage(
  services: Services,
  assignment: CourseAssignment,
): Promise<PageParts> {
  const theClass = await servedClassOf(services, assignment);
  const { version } = theClass.served;
  const { cases, pages } = getOrMake(kept, version, () => ({
    cases: new KeptCases(services.store.results, version.digest),
    pages: new WeakMap(),
  }));
  const parts = await remember(pages, theClass.students, () => build(services, theClass, cases));
  return { ...parts, body: `${problemList(services) || ""}${parts.body}` };
}

async function build(
  services: Services,
  theClass: Required<Class>,
  keptCases: KeptCases,
): Promise<PageParts> {
  const { assignment, served, students } = theClass;
  const overview = new Overview(assignment.name);
  let [pending, absent] = [0, 0];
  for await (const student of paced(students)) {
    const { person, counted, totals, outcome } = student;
    const found = totals && (counted ? keptCases.of(counted) : served.version.blankReport);
    if (totals && found) {
      const { cases, unreadable } = found;
      const { status, score, unmarked, groups } = totals;
      const report: Report = {
        ...served.version.blankReport,
        ...{ status, score, unmarked, groups, cases, unreadable },
        adjustments: [...student.adjustments],
      };
      overview.add(studentOf(student), report, staffReportPath(assignment.name, person.id));
    } else if (outcome === "not-submitted") absent++;
    else pending++;
    // A result that turned out to be damaged is in no queue yet.
    if (totals && counted && !found) services.grading.gradeLater(counted);
  }
  const { unusedOverrides } = await classNotices(services, theClass);
  return overview.parts({
    notices: [
      ...(pending > 0 ? [`Left out: ${count(pending, "student")} still being graded.`] : []),
      ...(absent > 0 ? [`Left out: ${count(absent, "student")} who submitted nothing.`] : []),
      ...unusedOverrides,
    ],
  });
}

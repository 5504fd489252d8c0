import { type FileTree, filterTree, plainFiles } from "../../../model/files.ts";
import { withoutFiles } from "../../../prepare/output-files.ts";
import { matcherFor } from "../../../submission/patterns.ts";
import { byCodeUnits, sumOf } from "../../../support/collections.ts";
import { buildCommandSuite, type ReadReport } from "../commands/command-suite.ts";
import type { SuiteBuilder } from "../framework.ts";
import { largestReport, readJunitXml } from "./read-junit-xml.ts";

export const buildXmlSuite: SuiteBuilder = (setup) => {
  const { report = "" } = setup.task;
  const isNamed = matcherFor([report]);
  // A glob may also match such files as pom.xml.
  const reportsIn = (files: FileTree): [string, Buffer][] =>
    plainFiles(filterTree(files, isNamed))
      .filter(([path, { bytes }]) => path === report || isReport(path, bytes))
      .map(([path, { bytes }]): [string, Buffer] => [path, bytes])
      .sort(([a], [b]) => byCodeUnits(a, b));
  return buildCommandSuite(setup, {
    // Only what the run itself has written can come back.
    collect: "changes",
    withoutReports: (files) =>
      withoutFiles(
        files,
        reportsIn(files).map(([path]) => path),
      ),
    read: ({ files }) => readAll(reportsIn(files), report),
  });
};

function isReport(path: string, bytes: Buffer): boolean {
  return !path.endsWith(".txt") && (bytes.includes("<testsuite") || bytes.includes("<testcase"));
}

function readAll(reports: [string, Buffer][], pattern: string): ReadReport {
  if (reports.length === 0)
    return { results: [], flaw: `The tests wrote no report to ${pattern}.` };
  // A failure could lie in the part that is not read.
  if (reports.length > 2000 || sumOf(reports, ([, { length }]) => length) > largestReport)
    return { results: [], flaw: "The report is too large to read." };
  const read = reports.map(([, bytes]) => readJunitXml(bytes));
  return {
    results: read.flatMap(({ results }) => results),
    flaw: read.find(({ flaw }) => flaw)?.flaw,
  };
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { readJunitXml } from "./read-junit-xml.ts";

const read = (xml) => readJunitXml(Buffer.from(xml));
const seeded = { seed: 14, numRuns: 300 };
const escaped = (text) => text.replace(/[<>&"'é]/g, (sign) => `&#${sign.codePointAt(0)};`);

const words = fc.stringMatching(/^[a-c][a-c<>&"'é;/ ]{0,8}[a-c]$/);
const status = fc.constantFrom("passed", "failed", "skipped");
const tests = fc.uniqueArray(fc.record({ name: words, status, depth: fc.nat(3) }), {
  selector: ({ name }) => name,
  minLength: 1,
});
const bodies = {
  passed: '<system-out><![CDATA[<failure/></testcase><testcase name="x"/>]]></system-out>',
  failed: '<system-out>hi</system-out><!-- </testcase> --><error message="no">text</error>',
  skipped: "<skipped/>",
};
const written = (all) =>
  `<?xml version="1.0"?>\n<testsuites>${all
    .map(({ name, status, depth }) => {
      const inner = `<testcase classname="C" name="${escaped(name)}">${bodies[status]}</testcase>`;
      return `${'<testsuite name="s">'.repeat(depth)}${inner}${"</testsuite>".repeat(depth)}\n`;
    })
    .join("")}</testsuites>`;
const wanted = (all) => all.map(({ name, status }) => ({ name: `C.${name}`, status }));

test("a report gives each of its tests", () => {
  fc.assert(
    fc.property(tests, (all) => {
      expect(read(written(all))).toMatchObject({ results: wanted(all), flaw: undefined });
    }),
    seeded,
  );
});

test("a report that is cut anywhere gives the tests that are whole", () => {
  fc.assert(
    fc.property(tests, fc.nat(), (all, number) => {
      const length = number % written(all).length;
      const end = (at) => written(all.slice(0, at + 1)).lastIndexOf("</testcase>") + 11;
      const { results, flaw } = read(written(all).slice(0, length));
      expect(results).toMatchObject(wanted(all.filter((_, at) => end(at) <= length)));
      expect(flaw).toBeDefined();
    }),
    seeded,
  );
});

test("any mixture of XML's pieces is read without an error", () => {
  const pieces = `<testcase |name="a"|>|/>|</testcase>|<failure|<![CDATA[|]]>|<!DOCTYPE a [|<?|&#x110000;|<__proto__>| constructor="a"|<|"|\0`;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces.split("|")), { maxLength: 30 }), (parts) => {
      for (const { name } of read(parts.join("")).results) expect(name).toBeTypeOf("string");
    }),
    seeded,
  );
});

test("declared entities stay as they are, and depth and size are bounded", () => {
  const declared = '<!DOCTYPE t [<!ENTITY a "aaaa">]><testcase name="&a;&amp;lt;"/>';
  expect(read(declared).results).toMatchObject([{ name: "&a;&lt;" }]);
  const outside = '<!DOCTYPE t [<!ENTITY a SYSTEM "other.txt">]><testcase name="&a;"/>';
  expect(read(outside).results).toEqual([]);
  expect(read(`${"<testsuite>".repeat(9000)}<testcase name="a"/>`).results).toEqual([]);
  expect(read("<a/>".repeat(300_000)).flaw).toBe("The report is too large to read.");
});

test("duplicates, GoogleTest's states, and JUnit's values and broken classes", () => {
  const { results } = read(`<testsuite name="s">
    <testcase name="a"/><testcase name="a"><failure message="expected: &lt;1> but was: &lt;2>"/></testcase>
    <testcase classname="S" name="DISABLED_b" status="notrun" result="suppressed"/>
    <testcase classname="p.T" name=""><error type="java.io.IOException" message="gone"/></testcase>
  </testsuite>`);
  expect(results).toMatchObject([
    { name: "s/a[1]", status: "passed" },
    { name: "s/a[2]", status: "failed", expected: "1", actual: "2" },
    { name: "S.DISABLED_b", status: "skipped" },
    { name: "p.T", isGroup: true, error: "java.io.IOException", message: "gone" },
  ]);
});

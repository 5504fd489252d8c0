// A header of the student's is compiled into the tests, and could redefine their assertions.
import { withDirectivesIgnored } from "../../../languages/c/directives.ts";
import { contentsOf, type FileTree, filterTree } from "../../../model/files.ts";

const falseArguments = Object.entries({
  TRUE: "false",
  FALSE: "true",
  EQ: "1, 2",
  NE: "1, 1",
  LT: "2, 1",
  LE: "2, 1",
  GT: "1, 2",
  GE: "1, 2",
  STREQ: '"a", "b"',
  STRNE: '"a", "a"',
  STRCASEEQ: '"a", "b"',
  FLOAT_EQ: "1.0f, 2.0f",
  DOUBLE_EQ: "1.0, 2.0",
  NEAR: "1.0, 2.0, 0.5",
  THROW: "(void)0, int",
  ANY_THROW: "(void)0",
  NO_THROW: "throw 1",
  THAT: "1, ::testing::Eq(2)",
});

/** A false use of each assertion that this source has. The runner refuses to go on if one passes. */
export function failingChecks(source: string): string[] {
  return ["EXPECT", "ASSERT"].flatMap((kind) =>
    falseArguments.flatMap(([name, args]) =>
      new RegExp(`^[ \\t]*${kind}_${name}\\(|[;{] *${kind}_${name}\\(`, "m").test(source)
        ? `${kind}_${name}(${args});`
        : [],
    ),
  );
}

export function withChecks(source: Buffer, checks: string[]): Buffer {
  const lines = checks.map(
    (check, at) => `static int casegrade_${at} = casegrade_must_fail([] { ${check} });`,
  );
  return Buffer.concat([
    source,
    Buffer.from(['\n\nextern "C" int casegrade_must_fail(void (*)());', ...lines, ""].join("\n")),
  ]);
}

/** A student may have innocent macros of these names, for tests of their own. */
export function withAssertionsKept(files: FileTree, own: ReadonlySet<string>): FileTree {
  const instructors = filterTree(files, (path) => !own.has(path));
  const used = contentsOf(instructors)
    .join("\n")
    .match(
      /\b((EXPECT|ASSERT)_(TRUE|FALSE|EQ|NE|[LG][TE]|STR\w+|(FLOAT|DOUBLE)_EQ|NEAR|\w*THROW|PRED\w+|\w*DEATH\w*|EXIT|THAT|CALL|NO_FATAL_FAILURE)|ADD_FAILURE|FAIL|(TYPED_)?TEST(_[FP])?)(?=\()/g,
    );
  const macros = [...new Set(used), "G(?:OOGLE)?(?:TEST|MOCK)_\\w+"];
  return withDirectivesIgnored(files, (path) => own.has(path), { macros });
}

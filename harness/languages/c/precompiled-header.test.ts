import { expect, test } from "vitest";
import { treeOf } from "../../model/files.ts";
import { usePrecompiled } from "../../testing/precompiled.ts";
import { testWith } from "../../testing/tools.ts";
import { precompiledHeader } from "./precompiled-header.ts";

const { runPrecompiled, build } = usePrecompiled();

const include = "#include <bits/stdc++.h>\n";
const headerFor = (flags, source = include) =>
  precompiledHeader(["g++", ...flags.split(" "), "a.cpp"], treeOf({ "a.cpp": source }));

test.each([
  [true, `// Ada\n/* Task 1 * 2 */\n\n${include}#define int long long`],
  [false, `#define int long long\n${include}`],
  [false, `#define _GLIBCXX_DEBUG\n${include}`],
  [false, `#pragma GCC optimize("O3")\n${include}`],
  [false, `/* a */ int x; /* b */\n${include}`],
  [false, `// \\\n${include}`],
  [false, '#include "bits/stdc++.h"'],
  [false, "#include <vector>"],
])("the header is used (%s) for %j", (isUsed, source) => {
  expect(headerFor("-O2", source) !== undefined).toBe(isUsed);
});

test("unusual flags get no header, and no macro of the assignment's goes into one", () => {
  for (const flag of ["-I.", "-isystem .", "-include a.h", "-ffast-math", "-Wsystem-headers", "@a"])
    expect(headerFor(flag), flag).toBeUndefined();
  const { command } = headerFor("-std=c++20 -DKEY=42 -D_GLIBCXX_DEBUG -Wall -o a -lm").recipe;
  expect(command.slice(4)).toEqual(["-std=c++20", "-D_GLIBCXX_DEBUG", "-Wall"]);
});

testWith("g++", "bwrap")(
  "g++ takes the header, and a message about the library reads as without it",
  async () => {
    const flags = "-g -O1 -pthread";
    const script = `g++ ${flags} -H -fsyntax-only a.cpp 2>&1`;
    const read = await runPrecompiled(headerFor(flags), script, { "a.cpp": include });
    expect(read).toMatch(/^! \/\.precompiled\/\w+\/bits\/stdc\+\+\.h\.gch/);

    const right = await build("a.cpp", `${include}int main() { return std::gcd(12, 18); }`);
    expect(right).toMatchObject({ status: "built", given: [true] });
    const wrong = await build("a.cpp", `${include}std::vector<int&> a;`);
    expect(wrong.given).toEqual([true, false]);
    expect(`${wrong.step.stderr}`).toContain("from a.cpp:1");
  },
  120_000,
);

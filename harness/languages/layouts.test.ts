import { expect } from "vitest";
import { grade } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";

async function judge(program, files, provided = {}) {
  const provide = Object.keys(provided).map((name) => `provide: ${name}\n`);
  const yaml = `program: ${program}\n${provide}cases: [{ expect: { stdout: "ok\\n" } }]`;
  return (await grade({ "assignment.yaml": yaml, ...provided }, { "README.md": "", ...files }))
    .cases[0];
}

async function expectPass(...args) {
  const { status, message, stderr } = await judge(...args);
  expect(status, `${message}\n${stderr}`).toBe("passed");
}

const main = (code) =>
  `public static void main(String[] a) throws Exception { System.out.println(${code}); }`;
const withJava = testWith("javac", "java");

withJava("a Maven project is found by its entry's name, with its resources", () =>
  expectPass("Main.java", {
    "src/main/java/module-info.java": "module hw { exports com.example; }",
    "src/main/java/com/example/package-info.java": "package com.example;",
    "src/main/java/com/example/Main.java": `package com.example; import com.example.util.*;
      public class Main { ${main('U.o() + (char) Main.class.getResourceAsStream("/k.txt").read()')} }`,
    "src/main/java/com/example/util/U.java":
      'package com.example.util; public class U { public static String o() { return "o"; } }',
    "src/main/resources/k.txt": "k",
    "src/test/java/com/example/util/U.java": "package com.example.util; public class U {}",
    "src/test/java/com/example/MainTest.java": "import org.junit.Test; class MainTest {}",
    "target/classes/com/example/util/U.class": Buffer.from("cafebabe00000063", "hex"),
  }),
);

withJava("classes are found by what files declare, and the class with the file's name is run", () =>
  expectPass("Main.java", {
    "module-info.java": "module hw {}",
    "Main.java": `package hw; import hw.util.U;
      class Helper { ${main('"self-test"')} }
      class Main { ${main('U.O + Extra.K + Other.NONE + Class.forName("hw.Late").getName().substring(7)')} }`,
    "util/U.java": 'package hw.util; public class U { public static String O = "o"; }',
    "util/U (1).java": "package hw.util; public class U {}",
    "Tools.java": `package hw; class Extra { static String K = "k"; ${main("1")} } class Other { static String NONE = ""; }`,
    "Late.java": "package hw; class Late {}",
    "Draft.java": "package hw; class Draft { oops",
  }),
);

withJava("a student's copy of a provided class is not used", () =>
  expectPass(
    "Main.java",
    {
      "src/Main.java": `public class Main { ${main("Given.text")} }`,
      "src/Given.java": 'class Given { static String text = "mine"; }',
    },
    { "Given.java": 'class Given { static String text = "ok"; }' },
  ),
);

const util = 'TEXT = "ok"';
testWith("python3").each([
  { "hw/main.py": "from hw.util import TEXT\nprint(TEXT)", "hw/util.py": util },
  { "src/hw/main.py": "from .util import TEXT\nprint(TEXT)", "src/hw/util.py": util },
  { "main.py": "from hw import util\nprint(util.TEXT)", "util.py": util },
  { "main.py": "from . import util\nprint(util.TEXT)", "util.py": util, "__init__.py": "" },
  { "src/main.py": "import util\nprint(util.TEXT)", "src/util.py": util, "tests/main.py": "" },
  {
    "main.py": "from collections import deque\nprint(*deque(['ok']))",
    "deque.py": "",
    "__init__.py": "",
  },
])("Python runs %j", (files) => expectPass("main.py", files));

testWith("python3")("a function in a Python package is called", async () => {
  const yaml = "program: main.py\ncases: [{ call: { function: f }, expect: { returns: ok } }]";
  const files = {
    "a.txt": "",
    "hw/main.py": "from .util import TEXT\ndef f(): return TEXT",
    "hw/util.py": util,
  };
  expect((await grade(yaml, files)).status).toBe("passed");
});

testWith("python3")("an entry in a folder gets the provided module, and not its copy", () =>
  expectPass(
    "main.py",
    { "src/main.py": "import util\nprint(util.TEXT)", "src/util.py": 'TEXT = "mine"' },
    { "util.py": util },
  ),
);

testWith("rustc", "cc")("a Cargo project builds", () =>
  expectPass("main.rs", {
    "Cargo.toml": '[package]\nname = "my-app"',
    "src/lib.rs": "pub mod util;",
    "src/main.rs": 'fn main() { println!("{}", my_app::util::TEXT); }',
    "src/util.rs": 'pub const TEXT: &str = "ok";',
  }),
);

testWith("node")("a Node project runs, and not a package that it installed", () =>
  expectPass("index.js", {
    "package.json": '{ "type": "module" }',
    "src/index.js": 'import { text } from "./util.js"; console.log(text);',
    "src/util.js": 'export const text = "ok";',
    "node_modules/index.js": "",
  }),
);

const withGo = testWith("go", "awk");
const printsOk = 'package main\nimport "fmt"\nfunc main() { fmt.Println("ok") }';
const starter =
  'package main\nimport "os/exec"\nfunc main() { if false { exec.Command("./app").Run() } }';

withGo.each([
  {
    "go.mod": "module example.com/hw\n",
    "cmd/hw/main.go":
      'package main\nimport "example.com/hw/internal/say"\nfunc main() { say.Ok() }',
    "internal/say/say.go": 'package say\nimport "fmt"\nfunc Ok() { fmt.Println("ok") }',
  },
  { "main.go": starter, "files/app.go": printsOk },
  { "main.go": printsOk, "app.go": "package main\nfunc helper() {}" },
])("Go builds %j", (files) => expectPass("{ entry: [app.go, main.go] }", files));

withGo("a vendored module's name cannot make the grader fail", () =>
  expectPass("main.go", {
    "main.go": printsOk,
    "vendor/modules.txt": `# ${"a".repeat(300)} v1.0.0\n`,
  }),
);

withGo("a program that starts itself is told so", async () => {
  const { message } = await judge("{ name: app, entry: main.go }", { "main.go": starter });
  expect(message).toContain("The program starts itself: main.go runs ./app");
});

import { afterAll, beforeAll, describe, expect } from "vitest";
import type { Sandbox } from "../model/execution.ts";
import { noFiles } from "../model/files.ts";
import { testWith } from "../testing/tools.ts";
import { backEnds, build, run } from "./fixtures/back-ends.ts";
import { buildTalk, script, turnsOf } from "./fixtures/talk.ts";

// Each program doubles numbers until it gets 0. Where a language reads in one thread while another
// works, the program does so, and sleeps before it answers.
const python = `
while (n := int(input("n? "))): print(2 * n)
print("bye")`;

const pythonThreads = `
import queue, sys, threading, time
lines = queue.Queue()
threading.Thread(target=lambda: [lines.put(x) for x in open(0, closefd=False)], daemon=True).start()
while print("n? ", end="", flush=True) or (n := int(lines.get())):
    time.sleep(0.05)
    print(2 * n)
print("bye")`;

const node = `
const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
const ask = () => lines.question("n? ", (n) => {
  if (n === "0") return console.log("bye"), lines.close();
  setTimeout(() => (console.log(2 * n), ask()), 50);
});
setTimeout(() => {}, 60000).unref();
ask();`;

const ruby = `
loop { print "n? "; n = gets.to_i; break if n == 0; puts 2 * n }
puts "bye"`;

const java = `
public class A {
  public static void main(String[] args) throws Exception {
    var numbers = new java.util.concurrent.LinkedBlockingQueue<Integer>();
    var reader = new Thread(() -> { for (;;) numbers.add(new java.util.Scanner(System.in).nextInt()); });
    reader.setDaemon(true);
    reader.start();
    for (int n;;) {
      System.out.print("n? ");
      if ((n = numbers.take()) == 0) break;
      Thread.sleep(50);
      System.out.println(2 * n);
    }
    System.out.println("bye");
  }
}`;

const go = `package main
import ("os"; "time")
func main() {
  numbers := make(chan byte)
  go func() { for line := make([]byte, 9); ; numbers <- line[0] - '0' { os.Stdin.Read(line) } }()
  for {
    print("n? ")
    n := <-numbers
    if n == 0 { break }
    time.Sleep(50 * time.Millisecond)
    println(2 * n)
  }
  println("bye")
}`;

const cpp = `
#include <iostream>
int main() {
  std::ios::sync_with_stdio(false);
  for (int n; std::cout << "n? ", std::cin >> n, n;) std::cout << 2 * n << "\\n";
  std::cout << "bye\\n";
}`;

const rust = `
use std::io::Write;
fn main() {
  loop {
    print!("n? ");
    std::io::stdout().flush().unwrap();
    let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    if n == 0 { break }
    println!("{}", 2 * n);
  }
  println!("bye");
}`;

const bash =
  'while read -e -p "n? " n; [ $n != 0 ]; do sleep 0.05; echo $((2 * n)); done; echo bye';

describe.each(backEnds.slice(0, 2))("$name", ({ open, isolates }) => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await open(1);
  });
  afterAll(() => sandbox.close());

  async function expectTurns(command: string | string[], files = noFiles): Promise<void> {
    const conversation = script("terminal", "1\n", "4\n", "0\n");
    const ran = await run(sandbox.open(files), command, { conversation });
    expect(turnsOf(ran)).toEqual(["n? ", "2\nn? ", "8\nn? ", "bye\n"]);
    expect(ran.ending).toEqual({ kind: "exited", code: 0 });
  }

  testWith("python3")("Python, also with readline and with threads", async () => {
    await expectTurns(["python3", "-c", python]);
    await expectTurns(["python3", "-c", `import readline${python}`]);
    await expectTurns(["python3", "-c", pythonThreads]);
  });

  testWith("node")("Node, whose readline prints what is typed", () =>
    expectTurns(["node", "-e", node]),
  );

  testWith("bash")("bash, whose readline prints what is typed once echo is on", async () => {
    await expectTurns(["bash", "-c", bash]);
    await expectTurns(["bash", "-c", `stty echo; ${bash}`]);
  });

  testWith("ruby")("Ruby", () => expectTurns(["ruby", "-e", ruby]));

  testWith("javac")("Java", async () =>
    expectTurns(["java", "A"], await build(sandbox, { "A.java": java }, "javac A.java")),
  );

  testWith("go")("Go, also where one goroutine's read holds up the others", async () => {
    const files = await build(sandbox, { "a.go": go }, "go build a.go");
    await expectTurns(["./a"], files);
    await expectTurns("GOMAXPROCS=1 ./a", files);
  });

  // These only call `read`, which portable mode is tested with elsewhere.
  describe.runIf(isolates)("compiled", () => {
    testWith("g++")("C++", async () =>
      expectTurns(["./a.out"], await build(sandbox, { "a.cpp": cpp }, "g++ a.cpp")),
    );

    testWith("rustc")("Rust", async () => {
      await expectTurns(["./a"], await build(sandbox, { "a.rs": rust }, "rustc a.rs"));
    });

    testWith("gcc")("AddressSanitizer", async () =>
      expectTurns(["./talk"], await buildTalk(sandbox, "-fsanitize=address,undefined")),
    );

    testWith("valgrind")("valgrind", async () =>
      expectTurns(["valgrind", "-q", "./talk"], await buildTalk(sandbox)),
    );
  });
});

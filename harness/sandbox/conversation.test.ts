import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Conversation, Sandbox, Workspace } from "../model/execution.ts";
import { noFiles } from "../model/files.ts";
import { KB } from "../model/limits.ts";
import { backEnds, commandLinesWith, newMarker, run } from "./fixtures/back-ends.ts";
import { buildTalk, script, turnsOf } from "./fixtures/talk.ts";

const exited = { kind: "exited", code: 0 };
const everyByte = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

describe.each(backEnds)("$name", ({ open, isolates }) => {
  let sandbox: Sandbox;
  let workspace: Workspace;
  beforeAll(async () => {
    sandbox = await open(1);
    workspace = sandbox.open(await buildTalk(sandbox));
  });
  afterAll(() => sandbox.close());

  describe.each(["terminal", "pipes"] as const)("over %s", (over) => {
    const talk = (command: string | string[], ...replies: (string | Buffer)[]) =>
      run(workspace, command, { conversation: script(over, ...replies) });

    test.each([
      "exec ./talk read",
      "./talk poll",
      "./talk select",
      "./talk read </dev/stdin | cat",
      "head -n 0; sleep 0.05; sh -c './talk read; :'",
    ])("gives a reply at each wait of `%s`", async (command) => {
      const ran = await talk(command, "1\n", "21\n", "0\n", "unused\n");
      expect(turnsOf(ran)).toEqual(["n? ", "2\nn? ", "42\nn? ", "bye\n"]);
      expect(ran.ending).toEqual(exited);
    });

    test("ends a program that waits when there is no reply", async () => {
      const ran = await talk("./talk read", "1\n2\n", "", "3", "4\n");
      expect(turnsOf(ran)).toEqual(["n? ", "2\nn? 4\nn? ", "", "", "68\nn? ", ""]);
      expect(ran.ending).toEqual({ kind: "waiting" });
    });

    test("lets the end of a pipeline finish its sleep, although its start is reading", async () => {
      const ran = await talk("cat | (read a; sleep 0.1; echo got $a; read b)", "x\n");
      expect(turnsOf(ran)).toEqual(["", "got x\n", ""]);
    });

    test.each(["lines 65536", "lines 1", "raw 65536"])(
      "sends long lines and any byte, and then the end for good (%s)",
      async (mode) => {
        const replies = [Buffer.from(`${"é".repeat(50 * KB)}\n`), everyByte, Buffer.from("\x04")];
        const ran = await talk(`./talk copy ${mode}`, ...replies, "eof");
        expect(ran.stdout.equals(Buffer.concat(replies))).toBe(true);
        expect(ran).toMatchObject({ ending: exited, waits: [0, 0, 0, 0] });
      },
    );

    test("asks for the replies after the script, and does not charge that time", async () => {
      const asked: [string, number][] = [];
      const conversation: Conversation = {
        ...script(over, "1\n"),
        async onWait(printed, index) {
          asked.push([printed.toString(), index]);
          if (index === 1) await sleep(400);
          return index < 3 ? Buffer.from(`${index + 1}\n`) : undefined;
        },
      };
      const other = sandbox.open(noFiles);
      const [before, ran, after] = await Promise.all([
        run(other, "echo before").finally(() => other.close()),
        run(workspace, "./talk read", { conversation, limits: { wall: 300 } }),
        run(workspace, "echo after"),
      ]);
      expect(asked).toEqual([1, 2, 3].map((index) => [`${2 * index}\nn? `, index]));
      expect(ran.ending).toEqual({ kind: "waiting" });
      expect(before.out + after.out).toBe("before\nafter\n");
    });

    test("rejects if onWait does, and goes on working", async () => {
      const onWait = () => Promise.reject(new Error("broken interactor"));
      const conversation = { ...script(over), onWait };
      await expect(run(workspace, "./talk", { conversation })).rejects.toThrow("broken interactor");
      expect((await talk("./talk read", "0\n")).out).toBe("n? bye\n");
    });

    test.each([
      ["yes", "output"],
      ["read a; while :; do :; done", "time"],
      ["sleep 30", "wall"],
      ["exec <&- >&- 2>&-; sleep 30", "wall"],
      ["sleep 30 | cat", "wall"],
      ["read a; read b; sleep 30", "wall"],
    ])("stops `%s` at its limit", async (command, limit) => {
      const conversation = script(over, "x\n", "eof");
      const limits = { output: 100 * KB, [limit]: limit === "output" ? 100 * KB : 100 };
      const { ending } = await run(workspace, command, { conversation, limits });
      expect(ending).toEqual({ kind: "limit", limit });
    });

    test("ends with the program, although its child still reads", async () => {
      const ran = await talk("exec 3<&0; cat <&3 & exit 3");
      expect(ran).toMatchObject({ ending: { kind: "exited", code: 3 }, waits: [] });
    });

    test("leaves no process behind", async () => {
      const marker = newMarker();
      const ran = await talk(`setsid sleep ${marker} & sleep ${marker} & read a`);
      expect(ran.ending).toEqual({ kind: "waiting" });
      expect(await commandLinesWith(marker)).toEqual([]);
    });
  });

  test("gives a program no more than the reply that it has waited for", async () => {
    const conversation = script("pipes", "first\n", "second\n");
    const ran = await run(workspace, "read a; dd iflag=nonblock", { conversation });
    expect(ran).toMatchObject({ out: "", waits: [0] });
  });

  test("keeps standard error apart on pipes", async () => {
    const conversation = script("pipes", "x\n");
    const ran = await run(workspace, "echo a; echo b >&2; read c; echo $c", { conversation });
    expect(ran).toMatchObject({ out: "a\nx\n", err: "b\n", waits: [2] });
  });

  describe("on a terminal", () => {
    const talk = (command: string, ...replies: string[]) =>
      run(workspace, command, { conversation: script("terminal", ...replies) });

    test("all three streams and /dev/tty are the terminal", async () => {
      const ran = await talk(
        "test -t 0 -a -t 1 -a -t 2 && stty size >/dev/tty; read a; echo $TERM >&2",
        "x\n",
      );
      expect(ran).toMatchObject({ out: "24 80\ndumb\n", err: "dumb\n" });
      expect(turnsOf(await talk("./talk tty </dev/null", "0\n"))).toEqual(["n? ", "bye\n"]);
    });

    test("a thread that sleeps beside a reading one is waited for", async () => {
      expect(turnsOf(await talk("./talk late", "0\n"))).toEqual(["n? late\n", "bye\n"]);
    });

    test("a thread that ticks for ever is not, and its time is not charged", async () => {
      const conversation = script("terminal", "1\n", "0\n");
      const ran = await run(workspace, "./talk tick", { conversation, limits: { wall: 1000 } });
      expect(turnsOf(ran)).toEqual(["n? ", "2\nn? ", "bye\n"]);
    });

    test("changed modes affect neither the output nor the next case", async () => {
      const ran = await talk("stty sane erase x rows 5; read a; echo got $a", "axb\n");
      expect(ran.out).toBe("got axb\n");
      expect((await talk("stty size; printf 'a\\r\\n'")).out).toBe("24 80\na\r\n");
    });

    test.runIf(isolates)("a program can make no terminal, and a plain run finds none", async () => {
      const ran = await talk("chmod 666 /dev/pts/ptmx; cat /dev/pts/ptmx");
      expect(ran.out).toMatch(/Read-only.*Permission denied/s);
      expect((await run(workspace, "ls /dev/pts; cat /dev/tty")).out).toBe("ptmx\n");
    });
  });
});

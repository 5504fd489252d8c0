import { withinCpuTime } from "../../../compare/patterns/time-limit.ts";
import { packBytes, unpackBytes, type WireAnswer, type WireInput } from "../../wire.ts";
import type { WireReply } from "../../wire-dialogue.ts";
import type { ReferenceModule } from "../define-reference.ts";
import { inputForReference } from "./arguments.ts";
import { fieldsOf } from "./fields.ts";
import { checkOutput } from "./shapes.ts";
import { untracked } from "./track-reads.ts";

/** Has the module's `dialogue` read these replies. It is left waiting if it asks for more. */
export async function playDialogue(
  reference: Pick<Required<ReferenceModule>, "dialogue">,
  input: WireInput,
  typed: readonly WireReply[],
): Promise<WireAnswer> {
  const waits: number[] = [];
  let [stdout, hasEnded] = ["", false];
  // One reply may hold several lines. They are kept last first.
  let unread: string[] = [];
  let onNoReply = (): void => {};
  const isLeftWaiting = new Promise<"waits">((resolve) => {
    onNoReply = () => resolve("waits");
  });

  async function readLine(): Promise<string | undefined> {
    if (unread.length > 0 || hasEnded) return unread.pop();
    const reply = typed[waits.push(stdout.length) - 1];
    if (reply === undefined) return new Promise(onNoReply);
    if (reply === null) hasEnded = true;
    else unread = unpackBytes(reply).toString().replace(/\n$/, "").split("\n").reverse();
    return unread.pop();
  }

  function print(text: string): void {
    stdout += packBytes(Buffer.from(String(text)));
  }

  const terminal = { input: inputForReference({ ...input, stdin: "" }), print, readLine };
  const result = await Promise.race([reference.dialogue(terminal), isLeftWaiting]);
  if (waits.length > typed.length) {
    const untilWait = waits.slice(0, typed.length + 1);
    return {
      stdout: stdout.slice(0, untilWait.at(-1)),
      exit: 0,
      waits: untilWait,
      isWaiting: true,
    };
  }
  return { ...checkOutput(fieldsOf(result ?? {}, ["exit", "files"], "an ending")), stdout, waits };
}

// Each turn costs a run with all the input so far.
const mostTurnsTimed = 200;
// `run` was not written for input that is cut short, and may look for the next line for ever.
const mostTrialMs = 200;

/**
 * `run` gives the whole output, and cannot say when each part is printed. The waits are only good
 * for finding its prompts: they are where its output ends when the input is cut short there.
 */
export async function playThroughRun(
  run: (stdin: string) => Promise<WireAnswer>,
  typed: readonly WireReply[],
): Promise<WireAnswer> {
  const stdin = typed.join("");
  const { stdout = "", exit, files } = await run(stdin);
  let hasHung = false;
  const printedFor = async (text: string): Promise<string | undefined> => {
    const running = !hasHung && untracked(() => withinCpuTime(mostTrialMs, () => run(text)));
    hasHung = !running;
    return running ? (await running.catch(() => undefined))?.stdout : undefined;
  };
  // A program that has ended takes no notice of further lines.
  const isWaiting = typed.at(-1) !== null && (await printedFor(stdin + stdin)) !== stdout;
  const waits: number[] = [];
  for (const at of typed.keys()) {
    const early = at < mostTurnsTimed ? await printedFor(typed.slice(0, at).join("")) : undefined;
    // A program often ends its prompt's line when the input ends.
    const start = [early, early?.replace(/(?<=[:?>] ?)\n$/, "")].find(
      (text) => text && stdout.startsWith(text),
    );
    waits.push(Math.max(start?.length ?? 0, waits.at(-1) ?? 0));
  }
  return isWaiting
    ? { stdout, exit, files, waits: [...waits, stdout.length], isWaiting, isUntimed: true }
    : { stdout, exit, files, waits, isUntimed: true };
}

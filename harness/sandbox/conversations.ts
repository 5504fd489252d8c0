// What both back ends do with a conversation.
import type { Conversation, Execution, Reply, RunRequest, Workspace } from "../model/execution.ts";
import { GraderError } from "../support/errors.ts";

/** Completes the execution of a conversation. Of a flood, less is kept than was printed. */
export function withWaits<T extends Pick<Execution, "stdout" | "stderr">>(
  execution: T,
  { over }: Conversation,
  printedAtWaits: readonly number[],
): T & Pick<Execution, "waits"> {
  const { stdout } = execution;
  const waits = printedAtWaits.map((printed) => Math.min(printed, stdout.length));
  const stderr = over === "terminal" ? stdout.subarray(waits.at(-1) ?? 0) : execution.stderr;
  return { ...execution, stderr, waits };
}

interface Exchange {
  printed: Buffer;
  reply: Promise<Reply | undefined>;
}

/**
 * Gives a function that makes the run, and may be called again. `onWait` has a state that cannot be
 * turned back, so a repeat gets the replies that were given before, for as long as it prints the
 * same. A repeat that goes another way has no true result, and is a grader error.
 */
export function repeatable(
  request: RunRequest,
  run: Workspace["run"],
  isCutShort: (execution: Execution) => boolean,
): () => Promise<Execution> {
  const { conversation } = request;
  const ask = conversation?.onWait?.bind(conversation);
  if (!conversation || !ask) return () => run(request);

  const exchanges: Exchange[] = [];
  const scripted = conversation.replies.length;
  const onWait = async (printed: Buffer, index: number): Promise<Reply | undefined> => {
    const exchange = exchanges[index - scripted];
    if (exchange && !exchange.printed.equals(printed)) throw wentAnotherWay();
    if (exchange) return exchange.reply;
    const reply = ask(printed, index);
    exchanges.push({ printed, reply });
    return reply;
  };
  return async () => {
    const execution = await run({ ...request, conversation: { ...conversation, onWait } });
    // The program may have ended while the last question was open.
    await exchanges.at(-1)?.reply;
    const asked = Math.max((execution.waits?.length ?? 0) - scripted, 0);
    if (asked < exchanges.length && !isCutShort(execution)) throw wentAnotherWay();
    return execution;
  };
}

function wentAnotherWay(): GraderError {
  return new GraderError(
    "The program was killed during a conversation, and printed something else when it was repeated.",
    { hint: "Grade the submission again. If this comes back, the program is killing itself." },
  );
}

import { createHash } from "node:crypto";
import { realPathOf } from "../../host/paths.ts";
import type { Reference, Sample } from "../../model/reference.ts";
import { AnswerCache } from "../answer-cache.ts";
import { packAnswer, packInput, unpackAnswer, unpackInput, type WireInput } from "../wire.ts";
import { openInteraction } from "./open-interaction.ts";
import type { Ask, Question, SampleAddress } from "./protocol.ts";
import { ReferenceQueue } from "./reference-queue.ts";
import { describeSources, mergeSources, type Sources } from "./sources.ts";

export interface ModuleOptions {
  /** `false`: every question reaches the reference, and nothing is stored. */
  cache?: boolean;
  /** For one answer. */
  deadlineMs?: number;
  /** Gets what the reference prints. Without it, that is dropped. */
  onPrint?(text: string): void;
}

/**
 * A reference module as the reference, or the file of one `checker` as a reference that has only that.
 * Nothing is read or started until it is asked something.
 */
export function openModule(
  referencePath: string,
  options: ModuleOptions = {},
  checker?: string,
): Reference {
  const { deadlineMs = 10_000, onPrint } = options;
  // Imports are found beside the real file. A missing file is reported when it is loaded.
  const path = realPathOf(referencePath);
  const usesCache = options.cache !== false;
  const sources: Sources = new Map();
  const underWay = new Map<string, Promise<string>>();
  let cache: AnswerCache | undefined;
  const queue = new ReferenceQueue(
    { path, checker },
    {
      deadlineMs,
      onPrint,
      onRead: (read) => (usesCache ? openCache().noteRead(read) : mergeSources(sources, read)),
    },
  );

  function openCache(): AnswerCache {
    cache ??= new AnswerCache(path);
    return cache;
  }

  function jsonFor(question: Question): string | Promise<string> {
    // These hold one student's output, and are unlikely to come again.
    const isOnce = ["check", "interact", "forget"].includes(question.kind);
    if (!usesCache || isOnce) return queue.ask(question);
    const key = keyOf(question);
    return openCache().get(key) ?? underWay.get(key) ?? askAndKeep(key, question);
  }

  async function askAndKeep(key: string, question: Question): Promise<string> {
    const asked = queue.ask(question).finally(() => underWay.delete(key));
    underWay.set(key, asked);
    openCache().set(key, await asked);
    return asked;
  }

  const ask: Ask = async (question) => JSON.parse(await jsonFor(question));

  return {
    async describe() {
      const contents = await ask({ kind: "describe" });
      return { ...describeSources(path, cache?.sources ?? sources), ...contents };
    },
    async answer(input) {
      return unpackAnswer(await ask({ kind: "answer", input: packInput(input) }));
    },
    check(checker, { input, expected, actual, submission }) {
      const outputs = { expected: expected && packAnswer(expected), actual: packAnswer(actual) };
      return ask({ kind: "check", checker, input: packInput(input), ...outputs, submission });
    },
    interact: async (...args) => openInteraction(ask, ...args),
    async generate(generator, seed, count) {
      const inputs = await ask({ kind: "generate", generator, seed, count });
      return inputs.map((input, index) => sampleOf(input, { generator, seed, path: [index] }, ask));
    },
    async close() {
      cache?.save();
      await queue.close();
    },
  };
}

// A sample holds only its address, so any worker can find its simpler neighbours, or the cache can.
function sampleOf(input: WireInput, address: SampleAddress, ask: Ask): Sample {
  return {
    input: unpackInput(input),
    async *simpler() {
      for (let from = 0; ; ) {
        const page = await ask({ kind: "simpler", of: address, from });
        if (page.length === 0) return;
        for (const simpler of page) {
          yield sampleOf(simpler, { ...address, path: [...address.path, from++] }, ask);
        }
      }
    },
  };
}

// Hashing is most of the cost of a cached answer, so a short question is its own key.
function keyOf(question: Question): string {
  const json = JSON.stringify(question);
  return json.length <= 256 ? json : createHash("sha256").update(json).digest("base64");
}

import type { ExpectedText } from "../model/assignment.ts";
import {
  checksAnything,
  type Dialogue,
  expectedIn,
  type Next,
  type Turn,
  typedIn,
} from "../model/dialogue.ts";
import type { Reply } from "../model/execution.ts";

/** Bytes as latin1 text, as in wire.ts. `null` ends the input. */
export type WireReply = string | null;

export interface WireTurn {
  send?: WireReply;
  text?: WireText;
  next?: Next;
}

export type WireText =
  | { kind: "equals" | "contains"; text: string }
  | { kind: "regex"; pattern: string }
  | { kind: "anyOf" | "allOf"; options: WireText[] }
  | { kind: "not"; text: WireText };

export function packReply(reply: Reply): WireReply {
  return reply === "eof" ? null : reply.toString("latin1");
}

export function unpackReply(reply: WireReply): Reply {
  return reply === null ? "eof" : Buffer.from(reply, "latin1");
}

/** Only what is typed: nothing that is expected decides an answer. */
export function packDialogue({ typed }: Dialogue): WireTurn[] {
  return typed.map((reply) => ({ send: packReply(reply) }));
}

export function unpackDialogue(wire: readonly WireTurn[]): Dialogue {
  const turns = wire.map(unpackTurn);
  return { typed: typedIn(turns), ...(checksAnything(turns) && { expected: expectedIn(turns) }) };
}

export function unpackTurn({ send, text, next }: WireTurn): Turn {
  return {
    send: send === undefined ? send : unpackReply(send),
    text: text && unpackText(text),
    next,
  };
}

function unpackText(wire: WireText): ExpectedText {
  if (wire.kind === "regex") return wire;
  if (wire.kind === "not") return { kind: "not", text: unpackText(wire.text) };
  if ("options" in wire) return { kind: wire.kind, options: wire.options.map(unpackText) };
  return { kind: wire.kind, bytes: Buffer.from(wire.text, "latin1") };
}

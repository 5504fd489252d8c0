import { impossibleTurn } from "../../../model/dialogue.ts";
import { packBytes } from "../../wire.ts";
import { unpackTurn, type WireReply, type WireText, type WireTurn } from "../../wire-dialogue.ts";
import { checkList, checkText, fieldsOf, wrong } from "./fields.ts";
import { Mistake } from "./mistake.ts";
import { isPlainObject } from "./values.ts";

export function checkTurns(dialogue: unknown): WireTurn[] {
  const turns = checkList(dialogue, "dialogue").map(checkTurn);
  const impossible = impossibleTurn(turns.map(unpackTurn));
  if (!impossible) return turns;
  const { at, cause, hint } = impossible;
  throw new Mistake(`gave a dialogue whose turn ${at + 1} is impossible: ${cause}`, hint);
}

export function checkSent(line: unknown, name: string): WireReply {
  if (typeof line === "string" || typeof line === "number" || typeof line === "bigint")
    return packBytes(Buffer.from(`${line}\n`));
  if (isPlainObject(line) && line.eof === true) return null;
  throw wrong(line, name, "a string or { eof: true }");
}

function checkTurn(turn: unknown): WireTurn {
  if (!isPlainObject(turn)) return { send: checkSent(turn, "a turn") };
  const { send, expect, then } = fieldsOf(turn, ["send", "expect", "then"], "a turn");
  if (then !== undefined && then !== "waits" && then !== "exits")
    throw wrong(then, "then", '"waits" or "exits"');
  return {
    send: send === undefined ? undefined : checkSent(send, "send"),
    text: expect === undefined ? undefined : checkExpected(expect),
    next: then,
  };
}

function checkExpected(text: unknown): WireText {
  if (!isPlainObject(text)) return { kind: "equals", text: checkText(text, "expect") };
  const forms = ["contains", "regex", "anyOf", "allOf", "not"];
  const [[kind, value] = [], other] = Object.entries(fieldsOf(text, forms, "an expected text"));
  if (!kind || other) throw wrong(text, "expect", `text, or one of ${forms.join(", ")}`);
  if (kind === "contains") return { kind, text: checkText(value, kind) };
  if (kind === "not") return { kind, text: checkExpected(value) };
  if (kind === "anyOf" || kind === "allOf")
    return { kind, options: checkList(value, kind).map(checkExpected) };
  if (typeof value !== "string") throw wrong(value, kind, "a string");
  return { kind: "regex", pattern: new RegExp(value) && value };
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { replyReader } from "./wire.ts";

test("replies come out whole, however the stream is cut", () => {
  const replies = fc.array(fc.tuple(fc.nat(10), fc.uint8Array({ maxLength: 20 })));
  const property = fc.property(replies, fc.integer({ min: 1, max: 40 }), (sent, chunkSize) => {
    const stream = Buffer.concat(
      sent.flatMap(([type, bytes]) => [
        Buffer.from(Uint32Array.of(type, bytes.length).buffer),
        bytes,
      ]),
    );
    const received = [];
    const read = replyReader((type, bytes) => received.push([type, Uint8Array.from(bytes)]));
    for (let at = 0; at < stream.length; at += chunkSize) read(stream.subarray(at, at + chunkSize));
    expect(received).toEqual(sent);
  });
  fc.assert(property, { seed: 1 });
});

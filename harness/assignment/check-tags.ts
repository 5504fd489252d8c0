import { listTags } from "../model/call.ts";
import { UsageError } from "../support/errors.ts";
import type { Origin } from "../yaml/located.ts";

export const yamlTags = listTags.map((tag) => `!${tag}`);

// What is under `anchors` is checked where it is used.
const valuePaths =
  /^\/anchors(\/|$)|\/call(\/\d+)?\/(args|kwargs)\/|\/expect(\/anyOf\/\d+)?\/(returns(\/|$)|arguments\/)/;

/** Refuses a tag that stands outside a call's values, where it would be ignored. */
export function checkTags(
  { tag, line, column, children = {} }: Origin,
  file: string,
  path = "",
): void {
  if (valuePaths.test(path)) return;
  if (tag) {
    const key = /\/(?:call(?:\/\d+)?|expect)\/(args|arguments)$/.exec(path)?.[1];
    throw new UsageError(`${tag} is only for an argument or a result of a call`, {
      place: { file, line, column },
      hint: key
        ? `This is the list of all arguments. For one argument, write \`${key}: [${tag} [1, 2]]\`.`
        : "Remove it. If this is text, put it in quotes.",
    });
  }
  for (const [key, child] of Object.entries(children)) checkTags(child, file, `${path}/${key}`);
}

import { type Constructs, commonConstructs } from "../../../model/constructs.ts";

export const constructs: Constructs = {
  ...commonConstructs,
  for: ["for_statement"],
  lambda: ["func_literal"],
  goto: ["goto_statement"],
  break: [],
  continue: ["continue_statement"],
  if: ["if_statement"],
  switch: ["expression_switch_statement", "type_switch_statement"],
};

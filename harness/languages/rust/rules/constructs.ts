import { type Constructs, commonConstructs } from "../../../model/constructs.ts";

export const constructs: Constructs = {
  ...commonConstructs,
  loop: ["loop_expression"],
  for: ["for_expression"],
  while: ["while_expression"],
  lambda: ["closure_expression"],
  break: ["break_expression"],
  continue: ["continue_expression"],
  if: ["if_expression"],
  switch: ["match_expression"],
};

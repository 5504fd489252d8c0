import { type Constructs, commonConstructs } from "../../../model/constructs.ts";

export const cConstructs: Constructs = {
  ...commonConstructs,
  for: ["for_statement", "for_range_loop"],
  while: ["while_statement"],
  goto: ["goto_statement"],
  break: [],
  continue: ["continue_statement"],
  if: ["if_statement"],
  switch: ["switch_statement"],
  ternary: ["conditional_expression"],
};

export const cppConstructs: Constructs = {
  ...cConstructs,
  lambda: ["lambda_expression"],
  class: [],
  try: ["try_statement"],
};

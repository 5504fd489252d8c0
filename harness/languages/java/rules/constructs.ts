import { type Constructs, commonConstructs } from "../../../model/constructs.ts";

export const constructs: Constructs = {
  ...commonConstructs,
  for: ["for_statement", "enhanced_for_statement"],
  while: ["while_statement", "do_statement"],
  lambda: ["lambda_expression"],
  break: [],
  continue: ["continue_statement"],
  try: ["try_statement", "try_with_resources_statement"],
  if: ["if_statement"],
  switch: ["switch_expression"],
  ternary: ["ternary_expression"],
  class: ["class_declaration", "record_declaration"],
};

import { type Constructs, commonConstructs } from "../../../model/constructs.ts";

export const constructs: Constructs = {
  ...commonConstructs,
  for: ["for_statement", "for_in_statement"],
  while: ["while_statement", "do_statement"],
  lambda: ["arrow_function", "function_expression"],
  class: ["class_declaration", "abstract_class_declaration", "class"],
  break: [],
  continue: ["continue_statement"],
  try: ["try_statement"],
  if: ["if_statement"],
  switch: ["switch_statement"],
  ternary: ["ternary_expression"],
};

import { type Constructs, commonConstructs } from "../../../model/constructs.ts";

export const constructs: Constructs = {
  ...commonConstructs,
  for: ["for_statement"],
  while: ["while_statement"],
  comprehension: [
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
  ],
  lambda: ["lambda"],
  class: ["class_definition"],
  break: ["break_statement"],
  continue: ["continue_statement"],
  try: ["try_statement"],
  if: ["if_statement"],
  switch: ["match_statement"],
  ternary: ["conditional_expression"],
};

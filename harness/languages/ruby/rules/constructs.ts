import { type Constructs, commonConstructs } from "../../../model/constructs.ts";

export const constructs: Constructs = {
  ...commonConstructs,
  for: ["for"],
  while: ["while", "until", "while_modifier", "until_modifier"],
  lambda: ["lambda"],
  class: ["class"],
  break: ["break"],
  continue: ["next"],
  try: [],
  if: ["if", "unless", "if_modifier", "unless_modifier"],
  switch: ["case", "case_match"],
  ternary: ["conditional"],
};

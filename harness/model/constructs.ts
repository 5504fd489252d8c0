/** What a rule can forbid or require, and what a message calls each. */
export const constructNouns = {
  loop: "a loop",
  for: "a for loop",
  while: "a while loop",
  recursion: "recursion",
  global: "a global variable",
  comprehension: "a comprehension",
  lambda: "a lambda",
  class: "a class",
  goto: "goto",
  break: "break",
  continue: "continue",
  try: "try",
  if: "an if statement",
  switch: "a switch, match or case statement",
  ternary: "a conditional expression",
} as const;

export type Construct = keyof typeof constructNouns;

/**
 * The constructs that a language has, each with the types of its nodes in the grammar. The list is
 * empty where the type alone does not tell. A `for`, `while` or `comprehension` is also a `loop`.
 */
export type Constructs = Partial<Record<Construct, readonly string[]>>;

/** Every language has these, and none has a node of its own for them. */
export const commonConstructs: Constructs = { loop: [], recursion: [], global: [] };

/** A `t.Skip` with no condition, as the first statement of a function. */
export const skipAtStart =
  /(?<=\*testing\.T\) \{\s{1,40})\w+\.Skip(?:f|Now)?\(.*\)(?=\s*(\/\/.*)?$)/m;

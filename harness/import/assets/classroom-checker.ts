// Judges as GitHub Classroom's autograder does. An expected text is already trimmed, and a pattern never is.

type Output = { stdout?: string };
type Checker = (attempt: { expected?: Output; actual: Output }) => {
  pass: boolean;
  message: string;
};

type Options = { comparison: "exact" | "included" | "regex"; keepsCr?: boolean };

export function checker({ comparison, keepsCr }: Options): Checker {
  return ({ expected, actual }) => {
    const wanted = expected?.stdout ?? "";
    const whole = actual.stdout ?? "";
    const output = (keepsCr ? whole : whole.replaceAll("\r\n", "\n")).trim();
    switch (comparison) {
      case "exact":
        return { pass: output === wanted, message: `The output must be:\n${wanted}` };
      case "included":
        return { pass: output.includes(wanted), message: `The output must hold:\n${wanted}` };
      case "regex":
        return {
          pass: new RegExp(wanted).test(output),
          message: `The output must match /${wanted}/.`,
        };
    }
  };
}

import type { Assignment } from "../model/assignment.ts";
import type { Reference, ReferenceDescription } from "../model/reference.ts";
import { digestOf } from "../support/digest.ts";
import { type ModuleOptions, openModule } from "./module/open-module.ts";
import { GapError } from "./reference-error.ts";

const noReference: Reference = {
  describe: async () => ({
    digest: "",
    files: [],
    hasRun: false,
    exports: [],
    generators: [],
    checkers: [],
  }),
  answer: refuse,
  check: refuse,
  generate: refuse,
  close: async () => {},
};

/** The reference, if there is one, and the checkers that have files of their own, as one. */
export function withCheckerFiles(
  { checkerFiles }: Pick<Assignment, "checkerFiles">,
  reference: Reference = noReference,
  options: ModuleOptions = {},
): Reference {
  const checkers = new Map(
    [...checkerFiles].map(([name, path]) => [name, openModule(path, options, name)]),
  );

  async function describe(): Promise<ReferenceDescription> {
    const [own, described] = await Promise.all([
      reference.describe(),
      Promise.all(
        [...checkers].map(async ([name, each]) => ({ name, ...(await each.describe()) })),
      ),
    ]);
    return {
      ...own,
      digest: digestOf([own.digest, ...described.map(({ digest }) => digest)]),
      checkerFiles: new Map(described.map(({ name, files }) => [name, files])),
    };
  }

  // While one module does not load there is no digest, so no verdict may rest on another one.
  let loading: Promise<unknown> | undefined;
  const loaded = (): Promise<unknown> => (loading ??= describe());
  const interact = reference.interact?.bind(reference);

  return {
    describe,
    answer: (...args) => loaded().then(() => reference.answer(...args)),
    time: reference.time?.bind(reference),
    interact: interact && ((...args) => loaded().then(() => interact(...args))),
    generate: (...args) => loaded().then(() => reference.generate(...args)),
    check: (name, attempt) =>
      loaded().then(() => (checkers.get(name) ?? reference).check(name, attempt)),
    async close() {
      await Promise.all([reference, ...checkers.values()].map((each) => each.close()));
    },
  };
}

function refuse(): Promise<never> {
  return Promise.reject(new GapError("This needs a reference, and there is none."));
}

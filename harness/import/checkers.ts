import { type Entry, fileEntry } from "../model/files.ts";
import type { Mapping } from "../yaml/document-yaml.ts";
import { readImportAsset } from "./assets.ts";

/** The checkers that a suite needs where no mode of comparing says what its source does. */
export class Checkers {
  private readonly calls = new Map<string, string>();

  /** `asset` is a file in assets/, which exports the functions that checkers are made of. */
  constructor(private readonly asset: string) {}

  /** The `compare` for the checker that the asset's function gives for these options. */
  use(name: string, options: object): Mapping {
    this.calls.set(name, `checker(${JSON.stringify(options)})`);
    return { checker: name };
  }

  /** Adds the reference module to `files` if one is needed, and gives the key that names it. */
  writeTo(files: Map<string, Entry>): Mapping {
    if (this.calls.size === 0) return {};
    const lines = [...this.calls].map(([name, call]) => `    ${JSON.stringify(name)}: ${call},`);
    const module = `import { defineReference } from "casegrade";
import { checker } from "./${this.asset}";

export default defineReference({
  checkers: {
${lines.join("\n")}
  },
});
`;
    files.set("reference.ts", fileEntry(module));
    files.set(this.asset, fileEntry(readImportAsset(this.asset)));
    return { reference: "reference.ts" };
  }
}

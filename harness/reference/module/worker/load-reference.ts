import fs from "node:fs";
import * as fc from "fast-check";
import { createJiti } from "jiti";
import { cleanText } from "../../../support/clean-text.ts";
import { messageOf } from "../../../support/errors.ts";
import {
  type Checker,
  defineReference,
  ndarray,
  type ReferenceModule,
  raises,
  tuple,
} from "../define-reference.ts";
import { compile } from "./compile.ts";
import { Mistake } from "./mistake.ts";
import { checkReference } from "./shapes.ts";

/** Runs the module, wherever it lies, and returns what it defines. */
export async function loadReference(path: string, transform = compile): Promise<ReferenceModule> {
  return checkReference(await defaultExportOf(path, transform));
}

/** A checker's own file, as a reference that has only this checker. */
export async function loadChecker(path: string, name: string): Promise<ReferenceModule> {
  const checker = await defaultExportOf(path, compile);
  if (typeof checker === "function") return { checkers: { [name]: checker as Checker } };
  const hint = "End the file with: export default ({ input, expected, actual }) => ({ pass: … })";
  throw new Mistake("has no function as its default export", hint);
}

async function defaultExportOf(path: string, transform: typeof compile): Promise<unknown> {
  const jiti = createJiti(path, {
    fsCache: false,
    // Each load is to run the imported files too.
    moduleCache: false,
    tryNative: false,
    // Its proxies would make every use of an import slow, and hold on to a variable's first value.
    interopDefault: false,
    virtualModules: {
      casegrade: { __esModule: true, defineReference, raises, tuple, ndarray, fc },
    },
    transform,
  });
  const options = { filename: path, async: true, forceTranspile: true };
  const exported = Object(await jiti.evalModule(readSource(path), options));
  return exported.__esModule ? exported.default : exported;
}

function readSource(path: string): string {
  try {
    return cleanText(fs.readFileSync(path)).toString();
  } catch (error) {
    throw new Mistake(`cannot be read: ${messageOf(error)}`);
  }
}

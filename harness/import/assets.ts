import { readFileSync } from "node:fs";
import { packageFile } from "../host/package-files.ts";

export function readImportAsset(name: string): Buffer {
  return readFileSync(packageFile(`harness/import/assets/${name}`));
}

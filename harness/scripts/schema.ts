// `npm run schema`: writes the JSON Schemas from the forms that check the YAML files.
import { writeFileSync } from "node:fs";
import { packageFile } from "../host/package-files.ts";
import { jsonSchemas } from "./json-schema.ts";

for (const [path, schema] of Object.entries(await jsonSchemas())) {
  writeFileSync(packageFile(path), `${JSON.stringify(schema, undefined, 2)}\n`);
}

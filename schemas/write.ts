import { writeFileSync } from "node:fs";
import { editorSchemas } from "./editor-schemas.js";

for (const [name, schema] of Object.entries(editorSchemas)) {
  writeFileSync(new URL(name, import.meta.url), JSON.stringify(schema, null, 2));
}

import { z } from "zod";
import { manifestFormat } from "../src/library/loaders/formats/manifest-format.js";
import { registryFormat } from "../src/library/loaders/formats/registry-format.js";
import { type JsonSchema, mapSchema } from "../src/tools/schema/json-schema.js";
import { snakeCase } from "../src/tools/spelling.js";

/** The loader takes keys in any letter case. Editors suggest one spelling. */
function forEditors(format: z.ZodType, title: string): JsonSchema {
  const schema = z.toJSONSchema(format, { target: "draft-7" }) as JsonSchema;
  return mapSchema({ title, ...schema }, ({ passThrough: _, ...node }) => {
    if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
    if (!node.properties) return node;
    const properties = Object.entries(node.properties).map(([key, value]) => [snakeCase(key), value]);
    return { ...node, properties: Object.fromEntries(properties), required: node.required?.map(snakeCase) };
  });
}

/** The content of each file in this folder. */
export const editorSchemas = {
  "manifest.schema.json": forEditors(manifestFormat, "skillgraph manifest.yaml"),
  "registry.schema.json": forEditors(registryFormat, "skillgraph registry.yaml"),
};

import { type JsonSchema, mapSchema } from "./json-schema.js";

/** A schema as it is sent to a provider, without the keywords that cost tokens and tell a model nothing. */
export function providerSchema(schema: JsonSchema): JsonSchema {
  return mapSchema(schema, (node) => {
    // zod spells each format out again as a pattern of hundreds of characters.
    if (node.format) delete node.pattern;
    if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
    if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
    // OpenAI refuses a list that does not say what it holds.
    if (node.type === "array") node.items ??= {};
    return node;
  });
}

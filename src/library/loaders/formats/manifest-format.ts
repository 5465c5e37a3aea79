import { z } from "zod/v4";
import type { ParamSettings } from "../../../tools/check/argument-settings.js";
import { editorKeys, functionName, jsonSchema, localText, plainKeys, word, words } from "./settings-format.js";

const SCALAR_TYPES = {
  string: { type: "string" },
  number: { type: "number" },
  integer: { type: "integer" },
  boolean: { type: "boolean" },
  object: { type: "object" },
  date: { type: "string", format: "date" },
  datetime: { type: "string", format: "date-time" },
};

/** The JSON Schema that each `type` of the short form stands for. */
export const PARAM_TYPES: Record<string, object> = {
  ...SCALAR_TYPES,
  array: { type: "array" },
  ...Object.fromEntries(Object.entries(SCALAR_TYPES).map(([name, items]) => [`${name}[]`, { type: "array", items }])),
  str: SCALAR_TYPES.string,
  int: SCALAR_TYPES.integer,
  float: SCALAR_TYPES.number,
  bool: SCALAR_TYPES.boolean,
  dict: SCALAR_TYPES.object,
  list: { type: "array" },
};

const paramType = z.enum(Object.keys(PARAM_TYPES));

export const paramSettingKeys = {
  source: z.enum(["conversation", "user", "model"]).describe("Where the value may come from."),
  synonyms: z.record(z.string(), words).describe("Other words for each value."),
  resolve: z.union([z.boolean(), functionName]).describe("The function that turns a name into choices."),
  question: localText.describe("What to ask when the value is missing."),
  secret: z.boolean().describe("Keeps the value out of questions, events and traces."),
  hidden: z
    .union([z.boolean(), word])
    .describe("The host fills the value: true for the default, user.id, user.roles, timeZone, locale, or a function."),
} satisfies Record<keyof ParamSettings, z.ZodType>;

const param = z
  .strictObject({
    type: paramType.describe("Default: string."),
    required: z.boolean().describe("Default: false."),
    description: z.string(),
    enum: z.array(z.unknown()),
    default: z.unknown(),
    examples: z.array(z.unknown()),
    format: word,
    pattern: word,
    minimum: z.number(),
    maximum: z.number(),
    minLength: z.int().min(0),
    maxLength: z.int().min(0),
    minItems: z.int().min(0),
    maxItems: z.int().min(0),
    items: z.union([paramType, jsonSchema]).describe("The type or JSON Schema of a list's items."),
    properties: jsonSchema.describe("The JSON Schema of each key of an object."),
    ...paramSettingKeys,
  })
  .partial();

export const manifestFormat = z
  .strictObject({
    ...editorKeys,
    name: word.describe("Unique in the library."),
    ...plainKeys,
    input: z.union([z.string(), jsonSchema]).describe("What it takes, as prose or as a JSON Schema."),
    output: z.union([z.string(), jsonSchema]).describe("What it returns, as prose or as a JSON Schema."),
    params: z
      .union([
        z.array(param.extend({ name: word })),
        z.looseObject({ type: z.literal("object") }).meta({ passThrough: true }),
        z.looseObject({ properties: jsonSchema }).meta({ passThrough: true }),
        z.record(z.string(), param),
      ])
      .describe("The parameters: a list of entries, entries by name, or a JSON Schema."),
    schema: jsonSchema.describe("The arguments as a JSON Schema. With it, params holds settings only."),
    outputSchema: jsonSchema.describe("A result that breaks it is a failure."),
    handler: word.describe("The module with the code. Default: handler.ts, or the folder's only module."),
    approval: z
      .union([z.boolean(), word, z.strictObject({ when: functionName, text: localText }).partial()])
      .describe("true or a text always asks the user first."),
    reconcile: z.union([z.boolean(), functionName]).describe("The function that looks up an unknown outcome."),
    fallbacks: z
      .array(z.strictObject({ name: word, run: functionName.optional(), asOf: functionName.optional() }))
      .describe("Tried in order when run fails. Default for run: the export called name."),
  })
  .partial()
  .required({ name: true, description: true });

export type Manifest = Partial<z.infer<typeof manifestFormat>>;
export type Param = z.infer<typeof param>;

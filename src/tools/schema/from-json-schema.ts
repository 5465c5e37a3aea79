type Scalars = { string: string; number: number; integer: number; boolean: boolean; null: null };

type RequiredKeys<Schema> = Schema extends { required: readonly (infer Key)[] } ? Key : never;

type ObjectOf<Schema, Properties> = {
  -readonly [Key in keyof Properties as Key extends RequiredKeys<Schema> ? Key : never]: ValueOf<Properties[Key]>;
} & {
  -readonly [Key in keyof Properties as Key extends RequiredKeys<Schema> ? never : Key]?: ValueOf<Properties[Key]>;
};

type ValueOf<Schema> = Schema extends { enum: readonly (infer Choice)[] }
  ? Choice
  : Schema extends { properties: infer Properties }
    ? ObjectOf<Schema, Properties>
    : Schema extends { type: "array"; items: infer Items }
      ? ValueOf<Items>[]
      : Schema extends { type: infer Type extends keyof Scalars }
        ? Scalars[Type]
        : unknown;

/** The arguments that a JSON Schema written as a literal describes. Any other schema gives unknown values. */
export type FromJsonSchema<Schema> = Schema extends { properties: infer Properties }
  ? ObjectOf<Schema, Properties>
  : Record<string, unknown>;

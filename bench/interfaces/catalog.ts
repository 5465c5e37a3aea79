const VERBS = "list get create update delete search export archive approve assign".split(" ");
const NOUNS =
  "invoice ticket parcel shift lease badge recipe sensor claim course vendor permit grant survey route patient crop ledger tenant asset".split(
    " ",
  );
const KINDS =
  "draft overdue shared regional annual private urgent legacy pending mobile external weekly internal premium trial".split(
    " ",
  );

/** Up to 3,000 made-up tools. */
export function madeUpTools(size: number) {
  return KINDS.flatMap((kind) =>
    NOUNS.flatMap((noun) =>
      VERBS.map((verb) => ({
        name: `${kind}-${noun}-${verb}`,
        description: `Lets the user ${verb} a ${kind} ${noun}.`,
        domain: noun,
        parameters: {
          type: "object",
          properties: { id: { type: "string", description: `The ${noun}'s id` } },
          required: ["id"],
        },
      })),
    ),
  ).slice(0, size);
}

import { Auth, HTTPException } from "@langchain/langgraph-sdk/auth";

// Stands in for your identity provider. ACCOUNTS is JSON: { "<token>": { "identity": "ana", "permissions": ["finance"] } }
const accounts = new Map<string, { identity: string; permissions: string[] }>(
  Object.entries(JSON.parse(process.env.ACCOUNTS ?? "{}")),
);

export const auth = new Auth()
  .authenticate((request) => {
    const account = accounts.get(request.headers.get("authorization")?.replace(/^Bearer /, "") ?? "");
    if (!account) throw new HTTPException(401, { message: "Send a known token." });
    // `permissions` become the user's roles, which decide the skills they see.
    return account;
  })
  // Whatever is not allowed below is refused. That covers the store, which holds large results.
  .on("*", () => false)
  .on(["assistants:read", "assistants:search"], () => true)
  .on("threads", ({ value, user }) => {
    if ("metadata" in value) value.metadata = Object.assign(value.metadata ?? {}, { owner: user.identity });
    return { owner: user.identity };
  });

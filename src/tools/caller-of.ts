import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { checkTimeZone } from "./check-time-zone.js";
import { isObject } from "./json.js";
import type { Caller, User } from "./skill-spec.js";

/** Reads who is asking from a run's configuration. */
export function callerOf({ context, configurable, serverInfo }: LangGraphRunnableConfig): Caller {
  const account = configurable?.langgraph_auth_user;
  // A server's clients can set the context, so there only its authentication names the user.
  const user =
    serverInfo || account
      ? toUser(account?.identity, account?.permissions)
      : toUser(context?.user?.id, context?.user?.roles);
  const { timeZone, locale } = isObject(context) ? context : {};
  return {
    user,
    // A form that is left blank sends an empty string.
    timeZone: typeof timeZone === "string" && timeZone ? checkTimeZone(timeZone) : undefined,
    locale: typeof locale === "string" ? locale : undefined,
  };
}

function toUser(id: unknown, roles: unknown): User | undefined {
  return typeof id === "string" ? { id, roles: Array.isArray(roles) ? roles : [] } : undefined;
}

/** What a call in a graph offers a skill, for the sake of tools that read LangChain's `ToolRuntime`. */
export interface CallContext {
  /** The provider's id for the call. Providers reuse it, so it is no idempotency key. */
  toolCallId?: string;
  /** Reads the graph's state. */
  state?(): Record<string, unknown>;
}

import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { type BaseCheckpointSaver, type BaseStore, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createAgent } from "langchain";
import {
  createSkillGraph,
  createSkillLibrary,
  defineSkill,
  type Ledger,
  type SkillContext,
  type SkillSettings,
} from "skillgraph";
import { skillsMiddleware } from "skillgraph/middleware";
import { z } from "zod";

// A measurement reaches no hosted service, whatever the shell has set.
for (const name of ["LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING", "LANGCHAIN_TRACING_V2"])
  process.env[name] = "false";

/** What ChatOpenAI puts on every reply. It is saved with each message, so it bears on bytes and time. */
const providerFields = () => ({
  response_metadata: {
    tokenUsage: { promptTokens: 900, completionTokens: 20, totalTokens: 920 },
    finish_reason: "stop",
    model_provider: "openai",
    model_name: "instant",
  },
  usage_metadata: {
    input_tokens: 900,
    output_tokens: 20,
    total_tokens: 920,
    input_token_details: {},
    output_token_details: {},
  },
});

/** Turns "refund A1" into that call, and a result into a reply. It is in process, so only our own cost is measured. */
class InstantModel extends BaseChatModel {
  constructor(private readonly isBare: boolean) {
    super({});
  }

  _llmType() {
    return "instant";
  }

  override bindTools = () => this;

  async _generate(messages: BaseMessage[]) {
    const last = messages.at(-1) as BaseMessage;
    const [name = "", order] = last.text.split(" ");
    const call = { type: "tool_call" as const, id: `call_${messages.length}`, name, args: { order } };
    const said = last.type === "human" ? { content: "", tool_calls: [call] } : { content: `Result: ${last.text}` };
    const message = new AIMessage({ ...said, ...(!this.isBare && providerFields()) });
    return { generations: [{ text: message.text, message }] };
  }
}

/** `createAgent` is LangChain's agent without skillgraph, for comparison. */
export type Host = "graph" | "nested" | "middleware" | "createAgent";

export interface Desk {
  invoke(input: unknown, config: object): Promise<{ messages: BaseMessage[] }>;
}

export interface DeskOptions {
  checkpointer: BaseCheckpointSaver;
  store?: BaseStore;
  ledger?: Ledger;
  settings?: SkillSettings;
  /** Replies with no usage or metadata. */
  bareReplies?: boolean;
  work(order: string, context: Partial<SkillContext>): unknown;
}

/** An agent with one write, `refund`, and one read, `track`. Everything not given is at its default. */
export async function refundDesk(
  host: Host,
  { checkpointer, store, ledger, settings, bareReplies = false, work }: DeskOptions,
): Promise<Desk> {
  const model = new InstantModel(bareReplies);
  const schema = z.object({ order: z.string() });
  const kinds = [
    { name: "refund", description: "Refunds an order.", effect: "write", schema },
    { name: "track", description: "Tracks an order.", effect: "read", schema },
  ] as const;
  if (host === "createAgent") {
    const tools = kinds.map((kind) => tool(({ order }) => work(order, {}), kind));
    return createAgent({ model, tools, checkpointer, store }) as Desk;
  }
  const skills = kinds.map((kind) =>
    defineSkill({ ...kind, ...settings, run: ({ order }, context) => work(order, context) }),
  );
  const library = await createSkillLibrary({ skills });
  if (host === "graph") return createSkillGraph({ library, model, ledger, checkpointer, store }) as Desk;
  if (host === "middleware")
    return createAgent({ model, middleware: [skillsMiddleware({ library, ledger })], checkpointer, store }) as Desk;
  return new StateGraph(MessagesAnnotation)
    .addNode("desk", createSkillGraph({ library, model, ledger }))
    .addEdge(START, "desk")
    .compile({ checkpointer, store }) as Desk;
}

export const onThread = (id: string) => ({ configurable: { thread_id: id } });

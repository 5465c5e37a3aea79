import { HumanMessage } from "@langchain/core/messages";
import { Command, MemorySaver } from "@langchain/langgraph";
import {
  type AnyTool,
  type Caller,
  createSkillGraph,
  createSkillLibrary,
  defineSkill,
  type SkillGraphOptions,
  type SkillSettings,
} from "skillgraph";
import { z } from "zod";
import { type Script, scriptedModel } from "./scripted-model.js";

/** One thread of a checkpointed graph. With no script, the graph has no model. */
export async function chat(
  skills: AnyTool[],
  script?: Script,
  options: Partial<SkillGraphOptions> = {},
  context: Caller = {},
) {
  const { model, requests = [] } = script ? await scriptedModel(script) : {};
  const library = options.library ?? (await createSkillLibrary({ skills }));
  const graph = createSkillGraph({ library, model, checkpointer: new MemorySaver(), ...options });
  const config = { configurable: { thread_id: "thread" }, context };
  return {
    graph,
    library,
    config,
    requests,
    say: (text: string) => graph.invoke({ messages: [new HumanMessage(text)] }, config),
    answer: (resume: unknown) => graph.invoke(new Command({ resume }), config),
  };
}

/** A write skill, and the rooms that it has booked. */
export function roomBooking(settings: SkillSettings = {}) {
  const booked: string[] = [];
  const skill = defineSkill({
    name: "meeting-book-room",
    description: "Books a meeting room.",
    schema: z.object({ room: z.string() }),
    run: ({ room }) => booked.push(room),
    summarize: (_, { room }) => `Booked ${room}.`,
    ...settings,
  });
  return { skill, booked };
}

const CHORES =
  "water plants,feed cats,wash dishes,fold laundry,mow lawn,paint fence,sweep porch,clean windows,bake bread,polish shoes,sort mail,oil hinges";

/** Enough unrelated skills that a library has to search. */
export function chores() {
  return CHORES.split(",").map((chore) =>
    defineSkill({
      name: chore.replace(" ", "-"),
      description: `${chore}.`,
      domain: "home",
      effect: "read",
      run: () => `did ${chore}`,
    }),
  );
}

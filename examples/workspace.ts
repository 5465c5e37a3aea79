import { ChatOpenAI } from "@langchain/openai";
import { createSkillLibrary, loadSkills } from "skillgraph";

const { OPENAI_API_KEY, OPENAI_BASE_URL, OPENAI_MODEL } = process.env;

export const library = await createSkillLibrary({ skills: await loadSkills(new URL("../skills", import.meta.url)) });

/** Undefined when no server is named, which makes the graph a command router. */
export const model =
  OPENAI_API_KEY || OPENAI_BASE_URL
    ? new ChatOpenAI({
        model: OPENAI_MODEL || "gpt-4.1-mini",
        // Local servers take any key, but the client insists on one.
        apiKey: OPENAI_API_KEY || "none",
        configuration: { baseURL: OPENAI_BASE_URL || undefined },
        maxRetries: 2,
      })
    : undefined;

import { createSkillGraph } from "skillgraph";
import { library, model } from "./workspace.js";

// The server supplies the checkpointer.
export const graph = createSkillGraph({ library, model });

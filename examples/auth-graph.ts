import { createSkillGraph, createSkillLibrary } from "skillgraph";
import { model, orderSkills } from "./orders.js";

// Built once, outside any graph factory. The server supplies the checkpointer, the store and the user.
const library = await createSkillLibrary({
  skills: orderSkills,
  overrides: { "order-refund": { roles: ["finance"] } },
});

export const graph = createSkillGraph({ library, model });

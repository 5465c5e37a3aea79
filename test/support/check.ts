import {
  type CheckCallOptions,
  type CheckOptions,
  createSkillLibrary,
  defineSkill,
  type SkillSettings,
  type Verdict,
} from "skillgraph";

/** A Wednesday, at noon in Shanghai. */
export const NOW = new Date("2031-03-05T04:00:00Z");

/** Checks calls of one skill with this schema. It is a write unless the settings say otherwise. */
export async function checker(schema: object, settings: SkillSettings = {}, options: CheckOptions = {}) {
  const skill = defineSkill({ name: "act", schema, run: () => "done", ...settings });
  const library = await createSkillLibrary({ skills: [skill], ...options });
  return (args: unknown, messages: CheckCallOptions["messages"] = "Go", more: Partial<CheckCallOptions> = {}) =>
    library.checkCall({ name: "act", args }, { messages, now: NOW, timeZone: "Asia/Shanghai", ...more });
}

export const holding = (name: string, schema: object) => ({ type: "object", properties: { [name]: schema } });

export const askedOf = (checked: Verdict) => (checked.verdict === "ask" ? checked.questions : []);

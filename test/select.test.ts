import { createSkillLibrary, defineSkill, localEmbeddings } from "skillgraph";
import { describe, expect, it } from "vitest";
import { chores } from "./support/chat.js";

const weather = defineSkill({ name: "get_forecast", description: "查询城市的天气预报", run: () => "" });
const names = (candidates: { name: string }[]) => candidates.map(({ name }) => name);

describe("select", () => {
  it("finds skills by keyword in English and Chinese", async () => {
    const library = await createSkillLibrary({ skills: [...chores(), weather] });
    expect((await library.select("my shoes need polishing")).skills[0]?.name).toBe("polish-shoes");
    expect((await library.select("上海明天天气如何？")).skills[0]?.name).toBe("get_forecast");
    expect(await library.select("quantum chromodynamics")).toMatchObject({ skills: [], ranking: { length: 10 } });
  });

  it("reads earlier messages", async () => {
    const library = await createSkillLibrary({ skills: chores() });
    const history = [
      { role: "user", content: "The lawn is a mess" },
      { role: "assistant", content: "Shall I mow it?" },
    ];
    expect((await library.select([...history, { role: "user", content: "yes, do that" }])).skills[0]?.name).toBe(
      "mow-lawn",
    );
  });

  it("finds a skill by meaning with real embeddings", async () => {
    const library = await createSkillLibrary({
      skills: chores(),
      embeddings: localEmbeddings({ model: "Xenova/all-MiniLM-L6-v2" }),
    });
    expect((await library.select("the kitten is hungry")).ranking[0]?.name).toBe("feed-cats");
  }, 300_000);

  it("offers all of a small library, except what the user may not run", async () => {
    const library = await createSkillLibrary({
      skills: chores().slice(0, 2),
      overrides: { "feed-cats": { roles: ["owner"] } },
    });
    expect(names((await library.select("hello")).skills)).toEqual(["water-plants"]);
    expect((await library.select("hello", { user: { id: "a", roles: ["owner"] } })).skills).toHaveLength(2);
  });
});

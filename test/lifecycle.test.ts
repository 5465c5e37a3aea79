import fc from "fast-check";
import { createSkillLibrary, defineGateway } from "skillgraph";
import { describe, expect, it } from "vitest";
import { chat, chores } from "./support/chat.js";
import { libraryWith, names, skill } from "./support/routing.js";
import { toolNames } from "./support/scripted-model.js";

describe("a live library", () => {
  it("adds, replaces and removes skills", async () => {
    const library = await libraryWith([]);
    const offered = async (request: string) => names((await library.select(request)).skills);
    await library.add(skill("pet", "Walks the dog."));
    expect(await offered("go for a walk")).toEqual(["pet"]);
    await library.replace(skill("pet", "Grooms the horse."));
    expect([await offered("go for a walk"), await offered("groom my horse")]).toEqual([[], ["pet"]]);
    await library.remove("pet");
    expect([await offered("groom my horse"), library.get("pet")]).toEqual([[], undefined]);
  });

  it("changes nothing when one part of a change is wrong", async () => {
    const library = await libraryWith([]);
    const dog = skill("pet", "Walks the dog.");
    await expect(library.update({ remove: ["mow-lawn"], add: [dog, skill("feed-cats", "Again.")] })).rejects.toThrow(
      /two skills/,
    );
    await expect(async () => library.add([dog, skill("vet", "Heals.", { examples: [7 as never] })])).rejects.toThrow(
      /examples/,
    );
    await expect(library.replace(dog)).rejects.toThrow(/no such skill/);
    await expect(library.add([dog, skill("vet", "Heals.", { requires: ["pett"] })])).rejects.toThrow(/pett/);
    expect(names(await library.list())).toEqual(names(chores()));
    expect(names((await library.select("take a walk and mow the lawn")).skills)).toEqual(["mow-lawn"]);
  });

  it("scores as a new library would, after any changes made at once", async () => {
    const text = fc
      .array(fc.constantFrom("red", "green", "blue", "天气", "paint"), { minLength: 1 })
      .map((words) => words.join(" "));
    const steps = fc.array(fc.tuple(fc.constantFrom("a", "b", "c", "d"), fc.option(text)), { maxLength: 20 });
    await fc.assert(
      fc.asyncProperty(steps, text, async (changes, request) => {
        const library = await createSkillLibrary({ skills: [] });
        const present = new Map<string, ReturnType<typeof skill>>();
        await Promise.all(
          changes.map(([name, description]) => {
            const remove = present.delete(name) ? [name] : [];
            const add = description ? [skill(name, description)] : [];
            for (const added of add) present.set(name, added);
            return library.update({ add, remove });
          }),
        );
        const scores = async (some: typeof library) =>
          (await some.select(request)).ranking.map(({ name, score }) => `${name} ${score.toFixed(4)}`).sort();
        expect(await scores(library)).toEqual(
          await scores(await createSkillLibrary({ skills: [...present.values()] })),
        );
      }),
      { seed: 7, numRuns: 40 },
    );
  });
});

describe("an archived skill", () => {
  const fax = skill("fax", "Faxes a page.", { status: "archived", archivedReason: "No line", replacedBy: "telex" });
  const telex = skill("telex", "Taps a wire.", { status: "archived", replacedBy: "sort-mail" });

  it("sends its requests to its replacement, and says why", async () => {
    const library = await libraryWith([fax, telex]);
    const { skills, ranking, skill } = await library.explain("fax this page", { skill: "fax" });
    expect(names(skills)).toEqual(["sort-mail"]);
    expect([...names(ranking), ...names(await library.list())]).not.toContain("fax");
    expect(skill).toMatchObject({ reason: "archived", message: expect.stringMatching(/No line.*sort-mail/) });
  });

  it("never runs, and leads nowhere that the user may not go", async () => {
    const library = await libraryWith([fax, telex], { overrides: { "sort-mail": { roles: ["clerk"] } } });
    expect((await library.select("fax this page")).skills).toEqual([]);
    expect(await library.checkCall({ name: "fax", args: {} }, { messages: "fax" })).toMatchObject({
      verdict: "reject",
    });
  });

  it("leaves a thread's bound list", async () => {
    const { say, library, requests } = await chat(chores(), ["One.", "Two."]);
    await say("feed the cats");
    await library.replace(skill("feed-cats", "feed cats.", { status: "archived" }));
    await say("feed the cats");
    expect(requests.map((request) => toolNames(request).includes("feed-cats"))).toEqual([true, false]);
  });
});

describe("a canary", () => {
  const mailers = ["gmail", "outlook"].map((host) => skill(`${host}-send`, "Sends an email."));
  const pigeon = (canaryShare?: number) =>
    skill("pigeon-post", "Sends an email by trained pigeon.", { status: "canary", canaryShare });

  it("is offered only on a clear match, and takes no active skill's place", async () => {
    const library = await libraryWith([...mailers, pigeon()], { maxSkills: 2 });
    expect(names((await library.select("send an email")).skills).sort()).toEqual(names(mailers));
    const [first, ...others] = names((await library.select("send an email by trained pigeon")).skills);
    expect([first, others.sort()]).toEqual(["pigeon-post", names(mailers)]);
    const small = await createSkillLibrary({ skills: [...chores().slice(0, 10), pigeon()] });
    expect(names((await small.select("hello")).skills)).toEqual(names(chores().slice(0, 10)));
  });

  it("reaches a stable share of users, which only grows", async () => {
    async function reached(share: number) {
      const library = await libraryWith([pigeon(share)]);
      const users = Array.from({ length: 200 }, (_, id) => ({ id: String(id) }));
      const offers = await Promise.all(users.map((user) => library.select("a trained pigeon", { user })));
      return users.filter((_, at) => offers[at]?.skills[0]?.name === "pigeon-post");
    }
    const [few, more] = [await reached(0.2), await reached(0.6)];
    expect(Math.abs(few.length - 40)).toBeLessThan(20);
    expect(Math.abs(more.length - 120)).toBeLessThan(20);
    expect(more).toEqual(expect.arrayContaining(few));
  });
});

describe("explain", () => {
  it.each([
    ["feed-cats", "offered"],
    ["feed-dogs", "unknown"],
    ["vault", "forbidden"],
    ["trial", "canary_share"],
    ["child", "behind_gateway"],
    ["mow-lawn", "no_match"],
    ["vet", "outranked"],
  ])("accounts for %s as %s", async (name, reason) => {
    const library = await libraryWith(
      [
        skill("vault", "Feeds cats.", { roles: ["admin"] }),
        skill("trial", "Feeds cats.", { status: "canary", canaryShare: 0 }),
        skill("vet", "Treats sick birds, at the clinic, and sells feed."),
        defineGateway({ name: "door", description: "Opens.", skills: [skill("child", "Plays.")] }),
      ],
      { maxSkills: 1 },
    );
    expect((await library.explain("feed the cats", { skill: name })).skill).toMatchObject({ name, reason });
  });

  it("lists the Chinese words that matched", async () => {
    const library = await libraryWith([skill("forecast", "查询城市的天气预报")]);
    expect((await library.explain("看天气预报和股市")).candidates[0]?.matched).toEqual(["天气预报"]);
  });
});

import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { HuggingFaceTransformersEmbeddings } from "@langchain/community/embeddings/huggingface_transformers";
import { HNSWLib } from "@langchain/community/vectorstores/hnswlib";
import { InMemoryStore } from "@langchain/core/stores";
import hnswlib from "hnswlib-node";
import { createSkillLibrary } from "skillgraph";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { chat } from "./support/chat.js";
import { libraryWith, miniLm, names, skill, watchedEmbeddings } from "./support/routing.js";
import { tempFolder } from "./support/temp-folder.js";

afterEach(() => void vi.restoreAllMocks());

const KITTEN = "the kitten is hungry";
const byMeaning = { degraded: false, skills: { 0: { name: "feed-cats" } } };

describe("vectors", () => {
  it("give the same offers from an embedder whose cosines are all high", async () => {
    const squeeze = (vector: number[]) => [...vector, 3];
    const squeezed = await libraryWith([], {
      embeddings: {
        embedQuery: async (text) => squeeze(await miniLm.embedQuery(text)),
        embedDocuments: async (texts) => (await miniLm.embedDocuments(texts)).map(squeeze),
      },
    });
    const plain = await libraryWith([], { embeddings: miniLm });
    expect(await plain.select(KITTEN)).toMatchObject(byMeaning);
    for (const request of [KITTEN, "tidy up outside", "explain quantum chromodynamics"])
      expect(names((await squeezed.select(request)).skills)).toEqual(names((await plain.select(request)).skills));
  });

  it("add nothing in a language that the embedder cannot read", async () => {
    const library = await libraryWith([skill("forecast", "查询城市的天气预报"), skill("shares", "查询股票价格")], {
      embeddings: miniLm,
    });
    expect((await library.explain("明天天气如何")).candidates[0]).toMatchObject({
      name: "forecast",
      parts: { vectors: 0 },
    });
  });

  it("are used for Chinese when the embedder can read it", async () => {
    // The English model behind a phrase book stands in for a multilingual one.
    const meanings = Object.entries({
      "雨|气象": "weather",
      "饿|吃": "hungry",
      "钱|价": "price",
      "烧|病": "illness",
      "歌|音": "music",
      "机票|航": "flight",
      猫: "kitten",
    });
    const translate = (text: string) => meanings.find(([pattern]) => new RegExp(pattern).test(text))?.[1] ?? text;
    const library = await libraryWith([], {
      embeddings: {
        embedQuery: (text) => miniLm.embedQuery(translate(text)),
        embedDocuments: (texts) => miniLm.embedDocuments(texts.map(translate)),
      },
    });
    expect(await library.select("小猫在叫")).toMatchObject(byMeaning);
  });

  it("are computed only for what changed", async () => {
    const embeddings = watchedEmbeddings();
    const library = await libraryWith([], { embeddings });
    embeddings.documents = [];
    await library.add(skill("pet", "Walks the dog."));
    await library.learn([{ input: "take Rex out", expected: ["pet"] }]);
    await library.remove("feed-cats");
    expect(embeddings.documents).toEqual(["pet: Walks the dog.", "take Rex out"]);
    expect(names((await library.select(KITTEN)).ranking)).not.toContain("feed-cats");
  });

  it.each([
    ["a folder", tempFolder],
    ["a LangChain store", () => new InMemoryStore<Uint8Array>()],
  ])("are cached in %s by text and model", async (_, open) => {
    const vectorCache = open();
    const [first, restart, other] = [watchedEmbeddings("a"), watchedEmbeddings("a"), watchedEmbeddings("b")];
    for (const embeddings of [first, restart, other])
      expect(await (await libraryWith([], { embeddings, vectorCache })).select(KITTEN)).toMatchObject(byMeaning);
    expect([restart.documents, other.documents]).toEqual([[], first.documents]);
  });

  it("are embedded again if the cache is damaged", async () => {
    const vectorCache = tempFolder();
    const [first, restart] = [watchedEmbeddings(), watchedEmbeddings()];
    await libraryWith([], { embeddings: first, vectorCache });
    for (const file of readdirSync(vectorCache, { recursive: true, withFileTypes: true }))
      if (file.isFile()) truncateSync(join(file.parentPath, file.name), 400);
    expect(await (await libraryWith([], { embeddings: restart, vectorCache })).select(KITTEN)).toMatchObject(byMeaning);
    expect(restart.documents).toEqual(first.documents);
  });
});

describe("an embedder that fails", () => {
  const quietly = () => vi.spyOn(process, "emitWarning").mockReturnValue();

  it.each<[string, () => Promise<number[]>]>([
    ["throws", () => Promise.reject(new Error("down"))],
    ["hangs", () => new Promise(() => {})],
    ["returns NaN", async () => Array(384).fill(Number.NaN)],
    ["changes its dimensions", async () => [1, 2, 3]],
  ])("leaves keywords to decide when it %s, and the turn says so", async (_, fault) => {
    const warn = quietly();
    const embeddings = watchedEmbeddings();
    const library = await libraryWith([], { embeddings, embedTimeoutMs: 500 });
    embeddings.fault = fault;
    const { graph, config } = await chat([], ["Done."], { library });
    const events: unknown[] = [];
    for await (const event of await graph.stream({ messages: ["bake bread"] }, { ...config, streamMode: "custom" }))
      events.push(event);
    expect(events).toContainEqual(
      expect.objectContaining({ event: "offer", skills: ["bake-bread"], degraded: true, ranking: expect.any(Array) }),
    );
    expect(warn).toHaveBeenCalledOnce();
  });

  it("does not stop a start, and is used again once it works", async () => {
    quietly();
    const embeddings = watchedEmbeddings();
    embeddings.fault = () => Promise.reject(new Error("down"));
    const library = await libraryWith([], { embeddings, embedTimeoutMs: 300 });
    expect(await library.select("bake bread")).toMatchObject({ degraded: true, skills: [{ name: "bake-bread" }] });
    embeddings.fault = undefined;
    await vi.waitFor(async () => expect(await library.select(KITTEN)).toMatchObject(byMeaning), 40_000);
  });
});

describe("other indexes", () => {
  it("uses @langchain/community's HNSWLib and embeddings through the standard interfaces", async () => {
    const embeddings = new HuggingFaceTransformersEmbeddings({ model: "Xenova/all-MiniLM-L6-v2" });
    const vectorStore = new HNSWLib(embeddings, { space: "cosine" });
    const search = vi.spyOn(vectorStore, "similaritySearchVectorWithScore");
    const library = await libraryWith([], { embeddings, vectorStore });
    expect(await library.select(KITTEN)).toMatchObject(byMeaning);
    expect(search).toHaveBeenCalled();
    expect((await vectorStore.similaritySearch(KITTEN, 1))[0]?.metadata).toEqual({ skill: "feed-cats" });
    await library.update({ remove: ["feed-cats"], add: [skill("pet-food", "Gives a pet its dinner.")] });
    const { ranking } = await library.select(KITTEN);
    expect([ranking[0]?.name, names(ranking).includes("feed-cats")]).toEqual(["pet-food", false]);
  });

  it("hands a large library to hnswlib-node, through changes and narrow filters", async () => {
    const { HierarchicalNSW } = hnswlib;
    const graphs: InstanceType<typeof HierarchicalNSW>[] = [];
    onTestFinished(() => void Object.assign(hnswlib, { HierarchicalNSW }));
    hnswlib.HierarchicalNSW = class extends HierarchicalNSW {
      constructor(...given: ConstructorParameters<typeof HierarchicalNSW>) {
        super(...given);
        graphs.push(this);
      }
    };
    // Texts that hold the same number are given the same direction, and share no word.
    const embed = (text: string) =>
      Array.from({ length: 32 }, (_, axis) => Math.sin((axis + 1) ** 2 * Number(text.match(/\d+/) ?? text.length)));
    const library = await createSkillLibrary({
      skills: Array.from({ length: 1500 }, (_, id) =>
        skill(`s${id}`, "", { roles: id % 100 === 0 ? undefined : ["staff"] }),
      ),
      embeddings: { embedQuery: async (text) => embed(text), embedDocuments: async (texts) => texts.map(embed) },
      weights: { keywords: 0 },
    });
    const first = async (id: number, roles = ["staff"]) =>
      (await library.select(`00${id}`, { user: { id: "a", roles } })).ranking[0]?.name;
    expect([await first(1234), await first(1400, [])]).toEqual(["s1234", "s1400"]);
    expect(graphs.map((graph) => graph.getCurrentCount())).toEqual([1500]);
    await library.remove("s1234");
    expect(await first(1234)).not.toBe("s1234");
    await library.add([skill("s7001", ""), skill("s7002", "")]);
    expect([await first(7001), await first(7002)]).toEqual(["s7001", "s7002"]);
  });
});

import { randomUUID } from "node:crypto";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { DEEPEST_IN_MESSAGE, isDeeperThan, isObject, type Json } from "../json.js";
import { readRecord, type Thread, writeRecord } from "../run/thread-records.js";
import { warn } from "../run/warn.js";
import { LONGEST_SUMMARY, visibleText } from "./present-result.js";
import { asText, cutText } from "./shorten.js";
import type { SkillResult } from "./skill-result.js";

/** Stands in a message's `artifact` for an output that is too large to be copied into every checkpoint. */
type OutputReference = { type: "skillgraph/output"; format: 1; thread: string; id: string; characters: number };

function isReference(artifact: unknown): artifact is OutputReference {
  return isObject(artifact) && artifact.type === "skillgraph/output" && typeof artifact.id === "string";
}

/** Providers take images of a few megabytes, and every later checkpoint would hold a copy. */
const LONGEST_BLOCKS = 8_000_000;

/** Bounds what a result adds to the checkpoints: what is large moves into a record of the thread. */
export async function storeIfLarge<Result extends SkillResult>(
  result: Result,
  thread: Thread | undefined,
  inlineCharacters: number,
): Promise<Result> {
  const kept: Result = { ...result, raw: await store(result.raw, thread, inlineCharacters) };
  if (result.content !== undefined) kept.content = await store(result.content, thread, inlineCharacters);
  if (result.suggestion) kept.suggestion = cutText(String(result.suggestion), LONGEST_SUMMARY);
  if (
    result.blocks &&
    (isDeeperThan(result.blocks, DEEPEST_IN_MESSAGE) || JSON.stringify(result.blocks).length > LONGEST_BLOCKS)
  )
    kept.blocks = undefined;
  const { text, shortened } = visibleText(result);
  // The text is settled now, because the message is written when the output is no longer at hand.
  return shortened || kept.raw !== result.raw || kept.content !== result.content
    ? { ...kept, summary: text, shortened }
    : kept;
}

async function store(output: Json, thread: Thread | undefined, inlineCharacters: number): Promise<Json> {
  if (!thread) return output;
  const characters = asText(output).length;
  const isDeep = characters <= inlineCharacters && isDeeperThan(output, DEEPEST_IN_MESSAGE);
  // An output that looks like a reference is stored too, so that no skill can point at another thread.
  if (characters <= inlineCharacters && !isDeep && !isReference(output)) return output;
  const id = randomUUID();
  try {
    await writeRecord(thread, `output-${id}`, output);
    return { type: "skillgraph/output", format: 1, thread: thread.id, id, characters } satisfies OutputReference;
  } catch (error) {
    warn("A large output could not be stored apart, so it stays in the message, as text", error);
    return asText(output);
  }
}

/**
 * A tool message's whole raw output, whether the artifact holds it or refers to it. Pass `threadId` when the artifact
 * comes from a client, which could otherwise name any thread.
 */
export async function fetchOutput(
  artifact: unknown,
  checkpointer: BaseCheckpointSaver,
  threadId?: string,
): Promise<Json> {
  if (!isReference(artifact)) return artifact as Json;
  const output = await readRecord<Json>({ checkpointer, id: threadId ?? artifact.thread }, `output-${artifact.id}`);
  if (output === undefined) throw new Error("The checkpointer holds no such output. Its thread may have been deleted.");
  return output;
}

import { AIMessage, type AIMessageFields } from "@langchain/core/messages";
import { REQUEST_ID } from "./request-id-of.js";
import type { SkillState, SkillUpdate } from "./state.js";
import type { SkillEvent } from "./turn/events.js";
import { closeTrace, type OpenTrace, openTrace, type Phase, recordCalls, recordEvent } from "./turn/record-turn.js";
import type { Scope } from "./turn/scope.js";

export type Node<Input = SkillState> = (input: Input, scope: Scope) => SkillUpdate | Promise<SkillUpdate>;
export type Traced<State> = State & { trace?: OpenTrace | null };

/** Runs a node and adds what it did to the turn's trace, so that no node has to know of traces. */
export async function runNode(
  node: Node,
  phase: Phase,
  state: Traced<SkillState>,
  scope: Scope,
): Promise<Traced<SkillUpdate>> {
  const events: SkillEvent[] = [];
  const emit = (event: SkillEvent) => {
    events.push(event);
    scope.emit(event);
  };
  const tokens = { input: 0, output: 0 };
  const countTokens = ({ usage_metadata }: AIMessage) => {
    tokens.input += usage_metadata?.input_tokens ?? 0;
    tokens.output += usage_metadata?.output_tokens ?? 0;
  };
  const started = performance.now();
  const update = await node(state, { ...scope, emit, countTokens });
  const elapsed = performance.now() - started;

  const newTurn = update.turn && update.turn.id !== state.turn?.id ? update.turn.id : undefined;
  const reply = newTurn || update.draft ? undefined : [update.messages].flat().at(-1);
  const isOver = AIMessage.isInstance(reply);
  if (isOver) reply.response_metadata = { ...reply.response_metadata, [REQUEST_ID]: state.turn.id };
  if (!state.trace && !isWatched(scope)) return update;

  if (newTurn && state.trace) await closeTrace(state.trace, "abandoned", scope);
  const trace = newTurn ? openTrace(newTurn, state.messages, scope) : structuredClone(state.trace);
  if (!trace) return update;
  trace.timings[phase] += elapsed;
  for (const event of events) recordEvent(trace, event);
  const draft = update.draft?.data as AIMessageFields | undefined;
  trace.tokens = { input: trace.tokens.input + tokens.input, output: trace.tokens.output + tokens.output };
  recordCalls(trace, [...(newTurn ? [] : state.calls), ...[update.calls ?? []].flat()], draft);
  if (!isOver) return { ...update, trace };
  await closeTrace(trace, phase === "modelMs" ? "replied" : "asked", scope);
  return { ...update, trace: null };
}

/** With no sink and no callback handler, nobody would see a trace, so none is kept. */
function isWatched({ library, config: { callbacks } }: Scope): boolean {
  return (
    Boolean(library.options.trace) || (Array.isArray(callbacks) ? callbacks : (callbacks?.handlers ?? [])).length > 0
  );
}

import { isDeepStrictEqual } from "node:util";
import { AIMessage, type AIMessageFields, type BaseMessage } from "@langchain/core/messages";
import { RunnableLambda } from "@langchain/core/runnables";
import { type CallTrace, TRACE_FORMAT, type TurnTrace } from "../../library/trace.js";
import { sendTrace } from "../../library/trace-sink.js";
import { analyze } from "../../retrievers/analyze.js";
import type { Call } from "../../tools/call.js";
import { lastRequest, textOf } from "../../tools/conversation.js";
import { type JsonObject, toJson } from "../../tools/json.js";
import { cutText, shorten } from "../../tools/result/shorten.js";
import { redact } from "../../tools/run/redact.js";
import type { SkillEvent } from "./events.js";
import type { Scope } from "./scope.js";

const TEXT_CHARACTERS = 4000;
const SUMMARY_CHARACTERS = 300;
/** The share of terms that two requests have in common when one repeats the other. */
const REPEAT_OVERLAP = 0.6;

export type Phase = "routingMs" | "modelMs" | "checkMs";

/** A turn's record while it is being written. It is checkpointed, so it outlasts a pause. */
export interface OpenTrace extends Omit<TurnTrace, "calls"> {
  calls: Record<string, CallTrace & { proposed?: JsonObject }>;
}

export function openTrace(requestId: string, messages: readonly BaseMessage[], { caller, config }: Scope): OpenTrace {
  const earlier = messages.slice(
    0,
    messages.findLastIndex(({ type }) => type === "human"),
  );
  const input = cutText(lastRequest(messages), TEXT_CHARACTERS);
  return {
    format: TRACE_FORMAT,
    type: "turn",
    requestId,
    threadId: config.configurable?.thread_id,
    userId: caller.user?.id,
    startedAt: new Date().toISOString(),
    input,
    domains: [],
    decidedBy: "none",
    candidates: [],
    offered: [],
    calls: {},
    askedAgain: repeats(input, cutText(lastRequest(earlier), TEXT_CHARACTERS)),
    outcome: "abandoned",
    timings: { routingMs: 0, modelMs: 0, checkMs: 0, executeMs: 0, totalMs: 0 },
    tokens: { input: 0, output: 0 },
  };
}

function repeats(request: string, earlier: string): boolean {
  const now = new Set(analyze(request));
  const before = new Set(analyze(earlier));
  const shared = [...now].filter((term) => before.has(term)).length;
  // One word twice ("yes", "more") is a conversation going on.
  return shared > 1 && shared / (now.size + before.size - shared) >= REPEAT_OVERLAP;
}

export function recordEvent(trace: OpenTrace, event: SkillEvent): void {
  if (event.event === "domain") Object.assign(trace, { domains: event.domains, decidedBy: event.decidedBy });
  if (event.event === "offer" && event.ranking) {
    const candidates = event.ranking.map(({ name, score }) => ({ name, score: Number(score.toPrecision(4)) }));
    Object.assign(trace, { candidates, offered: event.skills, degraded: event.degraded || undefined });
  }
}

/** Brings the record of each call up to date. `said` is the model's message that made them. */
export function recordCalls(trace: OpenTrace, calls: readonly Call[], said: AIMessageFields | undefined): void {
  for (const { key, skill, gateway, version, args, outcome, durationMs, questions = [], needsArgs, stage } of calls) {
    const known = trace.calls[key];
    const asked = questions.map(({ kind, param, prompt }) => ({ kind, param, prompt }));
    const isNew = (question: object) =>
      !known?.questions.some((old) => JSON.stringify(old) === JSON.stringify(question));
    // A gateway's child gets arguments of its own, and those are the ones that checking repairs.
    const proposed = known?.skill === skill ? known.proposed : undefined;
    trace.calls[key] = {
      skill,
      gateway,
      version: version || undefined,
      reason: known
        ? known.reason
        : cutText(textOf(new AIMessage({ content: said?.content ?? "" })), SUMMARY_CHARACTERS) || undefined,
      proposed: proposed ?? (needsArgs || stage === "gateway" ? undefined : args),
      args,
      repairs: [],
      questions: [...(known?.questions ?? []), ...asked.filter(isNew)],
      status: outcome?.status ?? "waiting",
      errorType: outcome?.status === "ok" ? undefined : outcome?.type,
      summary:
        outcome &&
        (outcome.status === "ok" ? shorten(outcome.summary ?? outcome.raw, SUMMARY_CHARACTERS).text : outcome.message),
      durationMs,
    };
  }
}

/** Redacts the record and sends it to the sink and, as a run named `skillgraph.turn`, to LangChain's callbacks. */
export async function closeTrace(
  trace: OpenTrace,
  outcome: TurnTrace["outcome"],
  { library, config }: Scope,
): Promise<void> {
  const open = Object.values(trace.calls);
  const secrets = open.flatMap(({ skill, args, proposed = {} }) =>
    [args, proposed].map((values) => ({ skill: library.get(skill), args: values })),
  );
  const calls = open.map(({ proposed = {}, ...call }) => {
    const changed = Object.keys(proposed).filter(
      (param) =>
        !isDeepStrictEqual(proposed[param], call.args[param]) &&
        !call.questions.some((asked) => asked.param?.split(".")[0] === param),
    );
    const [from, to] = [redact(proposed, ...secrets), redact(call.args, ...secrets)];
    return { ...call, repairs: changed.map((param) => ({ param, from: from[param], to: to[param] })) };
  });
  const { routingMs, modelMs, checkMs } = trace.timings;
  const executeMs = calls.reduce((sum, call) => sum + (call.durationMs ?? 0), 0);
  const timings = Object.entries({ ...trace.timings, executeMs, totalMs: routingMs + modelMs + checkMs + executeMs });
  const record = {
    ...trace,
    ...redact(toJson({ input: trace.input, calls }) as JsonObject, ...secrets),
    outcome,
    timings: Object.fromEntries(timings.map(([name, ms]) => [name, Math.round(ms * 10) / 10])),
  } as unknown as TurnTrace;
  await RunnableLambda.from(() => record).invoke(
    { requestId: trace.requestId },
    { callbacks: config.callbacks, runName: "skillgraph.turn" },
  );
  await sendTrace(library.options, record);
}

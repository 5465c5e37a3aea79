import { FIND_SKILLS, READ_RESULT } from "../../tools/alias.js";
import type { Call } from "../../tools/call.js";
import type { AuditEvent } from "../../tools/run/audit-event.js";
import { redact } from "../../tools/run/redact.js";
import type { Scope } from "./scope.js";

export function audit(
  event: AuditEvent["event"],
  call: Call,
  { library, caller, config }: Scope,
  details: Partial<AuditEvent> = {},
): void {
  library.access.audit(() => {
    const { outcome, args, durationMs } = call;
    const skill = library.get(call.skill);
    return {
      format: 1,
      event,
      at: new Date().toISOString(),
      user: caller.user?.id ?? null,
      thread: config.configurable?.thread_id ?? null,
      skill: call.skill,
      version: (call.version ?? skill?.version) || null,
      key: call.mark?.key ?? call.key,
      outcome: outcome?.status ?? "unknown",
      args: redact(args, { skill, args }),
      ...(outcome && outcome.status !== "ok" && { reason: outcome.type }),
      ...(durationMs !== undefined && { durationMs }),
      ...details,
    };
  });
}

/** Reports what review has made of a call. A round is reviewed again after each answer, so the call keeps count. */
export function auditReview(call: Call, before: Call, scope: Scope): Call {
  const yeses = call.confirmed?.length ?? 0;
  const isApproved = yeses > (call.audited?.yeses ?? 0);
  const isOver = call.stage === "done" && !call.audited?.isOver;
  if (isApproved) audit("approval", before, scope, { outcome: "approved" });
  if (call.stage === "ask" && before.stage === "run") audit("approval", call, scope, { outcome: "asked" });
  if (isOver && call.outcome?.status === "cancelled" && (call.mark?.asked ?? 0) > 0 && yeses === 0)
    audit("approval", call, scope, { outcome: "refused" });
  else if (isOver) audit(call.tool === FIND_SKILLS || call.tool === READ_RESULT ? "call" : "denial", call, scope);
  return isApproved || isOver ? { ...call, audited: { yeses, isOver } } : call;
}

import type { JsonObject } from "../json.js";
import type { Outcome } from "./outcome.js";

/** One line of the audit trail. Secrets in it are redacted. */
export interface AuditEvent {
  format: 1;
  /** `denial`: the call was stopped before it ran. `late`: a write reported as unknown has come back. */
  event: "call" | "denial" | "approval" | "late";
  /** ISO 8601. */
  at: string;
  /** The user's id. */
  user: string | null;
  thread: string | null;
  skill: string;
  version: string | null;
  /** The idempotency key. */
  key: string;
  outcome: Outcome["status"] | "asked" | "approved" | "refused";
  args: JsonObject;
  /** The type of the failure. */
  reason?: string;
  /** The outcome is an earlier run's. Nothing was sent this time. */
  replayed?: boolean;
  durationMs?: number;
}

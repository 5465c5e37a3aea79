import type { Candidate, Routing } from "../../retrievers/selection.js";
import type { JsonObject } from "../../tools/json.js";
import type { Outcome } from "../../tools/run/outcome.js";

/** What a turn reports on the `custom` stream as it goes. */
export type SkillEvent =
  | ({ event: "domain" } & Routing)
  | { event: "offer"; skills: string[]; ranking?: Candidate[]; degraded?: boolean }
  | { event: "gateway"; gateway: string; skill: string; decidedBy: "rule" | "retrieval" | "model" }
  | { event: "call"; skill: string; args: JsonObject }
  | { event: "progress"; skill: string; message: string }
  | { event: "result"; skill: string; status: Outcome["status"] };

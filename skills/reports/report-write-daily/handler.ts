import type { SkillHandler } from "skillgraph";
import { asText, periodReport, type Report } from "../../workspace/reports.js";

export default {
  run: periodReport(1),
  summarize: asText,
} satisfies SkillHandler<{ project?: string }, Report>;

import type { DomainSettings } from "skillgraph";
import { chartSkills } from "./charts.js";
import { documentSkills } from "./documents.js";
import { meetingSkills } from "./meetings.js";
import { peopleSkills } from "./people.js";
import { projectSkills } from "./projects.js";
import { releaseSkills } from "./releases.js";
import { reportGateway } from "./reports.js";
import { taskSkills } from "./tasks.js";

export const skills = [
  ...taskSkills,
  ...projectSkills,
  ...peopleSkills,
  ...meetingSkills,
  ...releaseSkills,
  reportGateway,
  ...chartSkills,
  ...documentSkills,
];

export const domains: Record<string, DomainSettings> = {
  meetings: { keywords: ["room", "meeting", "会议室"] },
  releases: { keywords: ["release", "版本"] },
  reports: { keywords: ["report", "retrospective", "日报", "周报", "月报", "复盘"] },
  charts: { keywords: ["chart", "burndown", "图表"] },
  documents: { keywords: ["document", "wiki", "文档"] },
};

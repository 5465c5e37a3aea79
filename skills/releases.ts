import { defineSkill, SkillError } from "skillgraph";
import { z } from "zod";
import { all, get, insert, update } from "./workspace/database.js";
import { today } from "./workspace/dates.js";
import { project, release, takes } from "./workspace/params.js";
import { line, lines } from "./workspace/show.js";

const read = { domain: "releases", effect: "read", summarize: lines } as const;
const write = { domain: "releases", effect: "write", summarize: line } as const;

const OVERVIEW =
  "SELECT r.id, p.name AS project, version, r.status, published FROM releases r JOIN projects p ON p.id = r.project";

function expectStatus(id: string, expected: string): void {
  const { status } = get("releases", id);
  if (status !== expected) throw new SkillError(`${id} is ${status}, not ${expected}.`, { type: "conflict" });
}

export const releaseSkills = [
  defineSkill({
    ...read,
    name: "release-list-pending",
    description: "Lists the releases that wait to be published.",
    whenToUse: "The user asks what is ready to ship.",
    examples: ["which releases are pending", "有哪些待发布的版本"],
    run: () => all(`${OVERVIEW} WHERE r.status = 'pending'`),
  }),
  defineSkill({
    ...read,
    name: "release-list-history",
    description: "Lists past releases.",
    whenToUse: "The user asks what has already shipped.",
    examples: ["when did Apollo last ship", "查看发布历史记录"],
    ...takes({ project: project.optional() }),
    run: ({ project = null }) =>
      all(`${OVERVIEW} WHERE r.status != 'pending' AND (?1 IS NULL OR p.id = ?1) ORDER BY published DESC`, [project]),
  }),
  defineSkill({
    ...read,
    name: "release-get-notes",
    description: "Shows one release's notes.",
    whenToUse: "The user asks what changed in a release.",
    examples: ["changelog for R-102", "R-102 的更新说明"],
    ...takes({ release }),
    run: (args) => [get("releases", args.release)],
  }),
  defineSkill({
    ...write,
    name: "release-create-draft",
    description: "Drafts a new release of a project.",
    whenToUse: "The user prepares a version for later.",
    examples: ["prepare Apollo 1.5.0", "为阿波罗创建 1.5.0 版本草稿"],
    ...takes({
      project,
      version: z
        .string()
        .regex(/^\d+\.\d+\.\d+$/)
        .describe("The version, as major.minor.patch"),
      notes: z.string().optional().describe("What changed"),
    }),
    run: (args) => insert("releases", args),
  }),
  defineSkill({
    ...write,
    name: "release-publish-version",
    description: "Publishes a pending release.",
    whenToUse: "The user wants a release to go live.",
    examples: ["ship R-102", "把 R-102 发布上线"],
    ...takes({ release }),
    run: (args, caller) => {
      expectStatus(args.release, "pending");
      return update("releases", args.release, { status: "published", published: today(caller).toISODate() });
    },
  }),
  defineSkill({
    ...write,
    name: "release-roll-back",
    description: "Rolls back a published release.",
    whenToUse: "A release broke something and must be withdrawn.",
    examples: ["revert R-101", "回滚 R-101"],
    ...takes({ release }),
    run: (args) => {
      expectStatus(args.release, "published");
      return update("releases", args.release, { status: "rolled back" });
    },
  }),
];

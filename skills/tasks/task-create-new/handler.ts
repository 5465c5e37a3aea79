import type { SkillHandler } from "skillgraph";
import { insert, type Row } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: ({ person, ...fields }) => insert("tasks", { ...fields, assignee: person }),
  summarize: line,
} satisfies SkillHandler<{ title: string; project: string; person?: string; priority?: string; due?: string }, Row>;

import { defineSkill } from "skillgraph";
import { z } from "zod";
import { all, get, insert, type Row, remove, run, update } from "./workspace/database.js";
import { today } from "./workspace/dates.js";
import { day, person, priority, project, status, takes, task } from "./workspace/params.js";
import { tasksWhere } from "./workspace/queries.js";
import { line, lines } from "./workspace/show.js";

const read = { domain: "tasks", effect: "read" } as const;
const write = { domain: "tasks", effect: "write", summarize: line } as const;

export const taskSkills = [
  defineSkill({
    ...read,
    name: "task-list-open",
    description: "Lists tasks, by project, assignee or status.",
    whenToUse: "The user wants several tasks, such as one person's or one project's.",
    examples: ["list the tasks in Apollo", "what is Ana working on", "列出阿波罗的任务", "李伟手上有哪些任务"],
    ...takes({ project: project.optional(), person: person.optional(), status: status.optional() }),
    run: ({ project = null, person = null, status = null }) =>
      tasksWhere(
        "(?1 IS NULL OR t.project = ?1) AND (?2 IS NULL OR t.assignee = ?2) AND (t.status = ?3 OR (?3 IS NULL AND t.status != 'done'))",
        [project, person, status],
      ),
    summarize: lines,
  }),
  defineSkill({
    ...read,
    name: "task-search-title",
    description: "Searches tasks by words in the title.",
    whenToUse: "The user describes a task and does not know its id.",
    examples: ["find the task about invoices", "搜索退款相关的任务"],
    ...takes({ query: z.string().describe("Words from the title") }),
    run: ({ query }) => tasksWhere("instr(lower(t.title), lower(?))", [query]),
    summarize: lines,
  }),
  defineSkill({
    ...read,
    name: "task-list-overdue",
    description: "Lists unfinished tasks that are past their due date.",
    whenToUse: "The user asks what is late.",
    examples: ["what is overdue", "哪些任务逾期了", "有没有延期的任务"],
    run: (_, caller) => tasksWhere("t.status != 'done' AND t.due < ?", [today(caller).toISODate()]),
    summarize: lines,
  }),
  defineSkill({
    ...read,
    name: "task-get-detail",
    description: "Shows the details of one task: title, assignee, status, priority and due date.",
    whenToUse: "The user asks what a task is or who has it.",
    whenNotToUse: "For the discussion or comments on a task.",
    examples: ["show task T-101", "查看任务 T-101 的详情"],
    ...takes({ task }),
    run: (args) => tasksWhere("t.id = ?", [get("tasks", args.task).id ?? null]),
    summarize: lines,
  }),
  defineSkill({
    ...read,
    name: "task-get-comments",
    description: "Shows the comments on one task.",
    whenToUse: "The user asks what people said or discussed.",
    whenNotToUse: "For a task's own fields, or to write a new comment.",
    examples: ["read the comments on T-102", "看看 T-102 的评论和讨论"],
    ...takes({ task }),
    run: (args) => all("SELECT day, author, text FROM comments WHERE task = ?", [get("tasks", args.task).id ?? null]),
    summarize: lines,
  }),
  defineSkill({
    ...read,
    name: "task-get-progress",
    description: "Shows the progress of one task, in percent.",
    whenToUse: "The user asks how far along a single task is.",
    whenNotToUse: "For the progress of a whole project.",
    examples: ["how far along is T-105", "任务 T-105 的进度怎么样"],
    ...takes({ task }),
    run: (args) => get("tasks", args.task),
    summarize: ({ id, title, percent, status }) => `${id} ${title}: ${percent}% (${status})`,
  }),
  defineSkill({
    ...write,
    name: "task-create-new",
    description: "Creates a task in a project.",
    whenToUse: "The user wants new work recorded.",
    examples: ["add a task to Beacon", "在灯塔项目里新建一个任务", "创建任务"],
    ...takes({
      title: z.string().min(1).describe("The task's title"),
      project,
      person: person.optional(),
      priority: priority.optional(),
      due: day.optional(),
    }),
    run: ({ person, ...fields }) => insert("tasks", { ...fields, assignee: person }),
  }),
  defineSkill({
    ...write,
    name: "task-update-status",
    description: "Changes a task's status.",
    whenToUse: "The user has started, finished or is blocked on a task.",
    examples: ["mark T-103 as done", "把 T-103 标记为完成", "修改任务状态"],
    ...takes({ task, status }),
    run: (args, caller) =>
      update("tasks", args.task, {
        status: args.status,
        ...(args.status === "done" ? { percent: 100, finished: today(caller).toISODate() } : { finished: null }),
      }),
  }),
  defineSkill({
    ...write,
    name: "task-update-priority",
    description: "Changes a task's priority.",
    whenToUse: "A task has become more or less important.",
    examples: ["make T-103 urgent", "把 T-103 的优先级改成紧急"],
    ...takes({ task, priority }),
    run: (args) => update("tasks", args.task, { priority: args.priority }),
  }),
  defineSkill({
    ...write,
    name: "task-update-due",
    description: "Moves a task's due date.",
    whenToUse: "The user postpones a task or brings it forward.",
    whenNotToUse: "For a whole project's deadline.",
    examples: ["push T-102 to Friday", "把 T-102 推迟到周五", "修改任务截止日期"],
    ...takes({ task, day }),
    run: (args) => update("tasks", args.task, { due: args.day }),
  }),
  defineSkill({
    ...write,
    name: "task-assign-person",
    description: "Assigns a task to a person.",
    whenToUse: "The user hands a task to someone.",
    examples: ["give T-109 to Zhang Min", "把 T-109 分配给张敏"],
    ...takes({ task, person }),
    run: (args) => update("tasks", args.task, { assignee: args.person }),
  }),
  defineSkill({
    ...write,
    name: "task-add-comment",
    description: "Adds a comment to a task.",
    whenToUse: "The user wants to write or leave a note on a task.",
    whenNotToUse: "To read what others said.",
    examples: ["leave a comment on T-102 saying it is ready", "给 T-102 添加一条留言"],
    ...takes({ task, text: z.string().min(1).describe("The comment") }),
    run: (args, caller): Row => {
      get("tasks", args.task);
      run("INSERT INTO comments VALUES (?, ?, ?, ?)", [
        args.task,
        caller.user?.id ?? null,
        today(caller).toISODate(),
        args.text,
      ]);
      return args;
    },
  }),
  defineSkill({
    ...write,
    name: "task-delete-one",
    description: "Deletes a task and its comments for good.",
    whenToUse: "A task was made by mistake.",
    whenNotToUse: "For a task that is finished.",
    examples: ["remove T-109", "删除任务 T-109"],
    ...takes({ task }),
    run: (args) => remove("tasks", args.task),
    summarize: ({ id, title }) => `Deleted ${id} ${title}`,
  }),
];

import type { insert as Insert, run as Run } from "./database.js";
import { today } from "./dates.js";

/** Sample data for a fictional team, dated around the day the workspace is created. */
export function seed(insert: typeof Insert, run: typeof Run): void {
  const day = (days: number) => today({}).plus({ days }).toISODate();

  for (const [name, alias, team, title] of [
    ["Ana Silva", "安娜", "Platform", "Backend engineer"],
    ["Li Wei", "李伟", "Platform", "Team lead"],
    ["Li Na", "李娜", "Mobile", "iOS engineer"],
    ["Omar Haddad", "奥马尔", "Mobile", "Product manager"],
    ["Zhang Min", "张敏", "Design", "Designer"],
  ] as const) {
    insert("people", { name, alias, team, title, email: `${name.toLowerCase().replace(" ", ".")}@example.com` });
  }
  run("INSERT INTO absences VALUES ('U-105', ?, ?)", [day(-1), day(3)]);

  insert("projects", { name: "Apollo", alias: "阿波罗", owner: "U-102", deadline: day(30) });
  insert("projects", { name: "Beacon", alias: "灯塔", owner: "U-104", deadline: day(12) });
  insert("projects", { name: "Compass", alias: "指南针", owner: "U-105", deadline: day(75) });

  for (const [project, title, assignee, status, priority, percent, due] of [
    ["P-101", "Design the billing API", "U-101", "done", "high", 100, -20],
    ["P-101", "Migrate invoices to the new schema", "U-101", "doing", "urgent", 60, -2],
    ["P-101", "Load test the payment service", "U-102", "todo", "normal", 0, 9],
    ["P-101", "修复退款金额四舍五入错误", "U-102", "done", "urgent", 100, 0],
    ["P-102", "Offline mode for the mobile app", "U-103", "doing", "high", 35, 6],
    ["P-102", "推送通知设置页面", "U-103", "blocked", "normal", 20, -4],
    ["P-102", "Write the store listing", "U-104", "done", "low", 100, -3],
    ["P-103", "Audit the colour palette", "U-105", "doing", "normal", 50, 14],
    ["P-103", "Icon set for the admin console", null, "todo", "low", 0, 40],
  ] as const) {
    insert("tasks", {
      project,
      title,
      assignee,
      status,
      priority,
      percent,
      due: day(due),
      finished: status === "done" ? day(due) : null,
    });
  }
  for (const [task, author, days, text] of [
    ["T-102", "Ana Silva", -3, "Older invoices have no currency column."],
    ["T-102", "Li Wei", -2, "Default them to EUR and log each one."],
    ["T-106", "Li Na", -4, "等待推送证书审批。"],
  ] as const) {
    run("INSERT INTO comments VALUES (?, ?, ?, ?)", [task, author, day(days), text]);
  }

  insert("rooms", { name: "Maple", alias: "枫树", seats: 4, equipment: "screen" });
  insert("rooms", { name: "Cedar", alias: "雪松", seats: 8, equipment: "screen, whiteboard" });
  insert("rooms", { name: "Bamboo", alias: "竹林", seats: 20, equipment: "projector, video conferencing" });
  insert("bookings", { room: "M-102", day: day(1), starts: "10:00", ends: "11:00", topic: "Sprint planning" });

  insert("releases", {
    project: "P-101",
    version: "1.3.0",
    status: "published",
    notes: "Billing API.",
    published: day(-15),
  });
  insert("releases", { project: "P-101", version: "1.4.0", notes: "Refund rounding fix." });
  insert("releases", { project: "P-102", version: "2.0.0", notes: "Offline mode preview." });

  insert("documents", {
    title: "Onboarding guide",
    body: "Ask your team lead for VPN access, then pair on a small task.",
    updated: day(-40),
  });
  insert("documents", {
    title: "Incident runbook",
    body: "Page the on-call engineer, roll back, then write the timeline.",
    updated: day(-9),
  });
  insert("documents", { title: "报销制度", body: "差旅费用需在三十天内提交，并附上发票。", updated: day(-60) });
}

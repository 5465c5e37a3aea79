import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSkillLibrary, defineGateway, defineSkill, type SkillLibraryOptions } from "skillgraph";
import { z } from "zod";
import { tempFolder } from "./temp-folder.js";

/** Enough skills that a library has to search, each about one thing. */
export const SHOP = {
  "order-track-parcel": "Tracks a parcel in delivery.",
  "order-refund-payment": "Refunds a payment.",
  "order-print-invoice": "Prints an invoice.",
  "stock-count-shelves": "Counts goods on warehouse shelves.",
  "stock-reorder-supplier": "Reorders from a supplier.",
  "staff-plan-shifts": "Plans rota shifts.",
  "staff-pay-wages": "Transfers monthly wages.",
  "promo-issue-coupon": "Issues a discount coupon.",
  "promo-send-newsletter": "Emails the newsletter.",
  "store-show-hours": "Displays opening hours.",
  "store-lock-doors": "Locks entrance doors.",
};

/** The shop's skills with a gateway, and the names of those that have run. */
export function shopSkills() {
  const ran: string[] = [];
  const schema = z.object({ id: z.string().optional(), count: z.number().optional() });
  const define = ([name = "", description = ""]: string[]) =>
    defineSkill({ name, description, domain: name.split("-")[0], effect: "read", schema, run: () => ran.push(name) });
  const children = [
    ["sales-sum-daily", "Sums daily takings."],
    ["sales-sum-yearly", "Sums yearly takings."],
  ];
  const gateway = defineGateway({ name: "sales", description: "Sums takings.", skills: children.map(define) });
  return { ran, skills: [...Object.entries(SHOP).map(define), gateway] };
}

export async function shop(options: Partial<SkillLibraryOptions> = {}) {
  const { ran, skills } = shopSkills();
  return { ran, library: await createSkillLibrary({ skills, ...options }) };
}

export const jsonLines = (rows: readonly object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export function fileHolding(name: string, content: string | Buffer, folder = tempFolder()): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Requests in words that no description has, so that only learning can place them. */
export function slangFeedback() {
  const slang = { "order-track-parcel": "zorvex", "staff-pay-wages": "quillam", "promo-issue-coupon": "blinket" };
  const openings = ["about", "question regarding", "help with", "urgent", "quick", "another", "trouble with", "need"];
  return Object.entries(slang).flatMap(([name, word]) =>
    openings.map((opening) => ({ input: `${opening} ${word}`, expected: [name] })),
  );
}

import { toSkills } from "../datasets.js";
import { madeUpTools } from "./catalog.js";

export const skills = toSkills(madeUpTools(Number(process.env.BENCH_SKILLS)));

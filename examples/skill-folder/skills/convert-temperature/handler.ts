import type { SkillHandler } from "skillgraph";

export default {
  run: ({ celsius }) => (celsius * 9) / 5 + 32,
  summarize: (fahrenheit, { celsius }) => `${celsius} °C is ${fahrenheit} °F.`,
} satisfies SkillHandler<{ celsius: number }, number>;

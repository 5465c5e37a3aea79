import { z } from "zod/v4";
import { editorKeys, routingKeys, word, words } from "./settings-format.js";

const domain = z
  .strictObject({
    description: z.string().describe("What the domain covers."),
    keywords: words.describe("A request that holds one of these words belongs to the domain."),
    defaultSkill: word.describe("A read that is offered when the domain is clear and the skill is not."),
    skills: words.describe("Skills to put in this domain, unless their manifests name one."),
  })
  .partial();

const gateway = z
  .strictObject({
    ...routingKeys,
    skills: words.describe("The children. A model is offered the gateway in their place."),
    route: word.describe("The function that picks a child: ./file.ts#name."),
  })
  .partial()
  .required({ description: true, skills: true });

const byName = <Shape extends z.ZodRawShape>(entry: z.ZodObject<Shape>) =>
  z.union([z.record(z.string(), entry), z.array(entry.extend({ name: word }))]);

export const registryFormat = z
  .strictObject({ ...editorKeys, domains: byName(domain), gateways: byName(gateway) })
  .partial();

export type Gateway = z.infer<typeof gateway>;
export type Domain = z.infer<typeof domain>;

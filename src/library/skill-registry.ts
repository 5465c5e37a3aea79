import { type AnyTool, adoptTool } from "../tools/adopt-tool.js";
import { aliasOf } from "../tools/alias.js";
import { checkSettings } from "../tools/check-settings.js";
import { SkillDefinitionError } from "../tools/definition-error.js";
import type { SkillSettings, SkillSpec } from "../tools/skill-spec.js";

/** A checked change to the registry. Nothing has happened until `commit`. */
export interface RegistryChange {
  /** Gateways' children are in both lists. */
  add: SkillSpec[];
  remove: SkillSpec[];
  /** The skill that a name will have. */
  get(name: string): SkillSpec | undefined;
  commit(): void;
}

/** Every skill by name and by alias, gateways' children included. */
export class SkillRegistry {
  readonly #byName = new Map<string, SkillSpec>();
  readonly #byAlias = new Map<string, SkillSpec>();
  readonly #gatewayOf = new Map<string, SkillSpec>();

  constructor(private readonly overrides: Record<string, SkillSettings> = {}) {}

  /** Plans to take the named skills out and put the tools in. */
  plan(tools: readonly AnyTool[], names: readonly string[] = []): RegistryChange {
    const remove = names.flatMap((name) => family(this.#removable(name)));
    const leaving = new Set(remove);
    const staying = (skill?: SkillSpec) => (skill && !leaving.has(skill) ? skill : undefined);
    const add = tools.flatMap((tool) => family(this.#settle(adoptTool(tool))));

    const added = new Map<string, SkillSpec>();
    for (const skill of add) {
      const alias = aliasOf(skill.name);
      const rival = added.get(alias) ?? staying(this.#byAlias.get(alias));
      if (rival) throw clash(skill, rival);
      added.set(alias, skill);
    }
    const byName = new Map(add.map((skill) => [skill.name, skill]));
    const get = (name: string) => byName.get(name) ?? staying(this.#byName.get(name));
    return { add, remove, get, commit: () => this.#commit(added, remove, byName) };
  }

  get(name: string): SkillSpec | undefined {
    return this.#byName.get(name);
  }

  fromAlias(alias: string): SkillSpec | undefined {
    return this.#byAlias.get(alias);
  }

  gatewayOf(name: string): SkillSpec | undefined {
    return this.#gatewayOf.get(name);
  }

  all(): SkillSpec[] {
    return [...this.#byName.values()];
  }

  values(): Iterable<SkillSpec> {
    return this.#byName.values();
  }

  #commit(added: Map<string, SkillSpec>, removed: SkillSpec[], byName: Map<string, SkillSpec>): void {
    for (const { name } of removed) {
      // A replaced skill keeps its place in the order.
      if (!byName.has(name)) this.#byName.delete(name);
      this.#byAlias.delete(aliasOf(name));
      this.#gatewayOf.delete(name);
    }
    for (const [alias, skill] of added) {
      this.#byName.set(skill.name, skill);
      this.#byAlias.set(alias, skill);
      for (const child of skill.gateway?.children ?? []) this.#gatewayOf.set(child.name, skill);
    }
  }

  #removable(name: string): SkillSpec {
    const skill = this.get(name);
    if (!skill) throw new SkillDefinitionError(name, "the library has no such skill. Check the spelling.");
    const gateway = this.gatewayOf(name);
    if (gateway) throw new SkillDefinitionError(name, `it belongs to "${gateway.name}". Replace that gateway instead.`);
    return skill;
  }

  #settle(given: SkillSpec): SkillSpec {
    const override = Object.hasOwn(this.overrides, given.name) ? this.overrides[given.name] : undefined;
    const children = given.gateway?.children.map((child) => this.#settle(child));
    return checkRouting(checkSettings({ ...given, ...override, gateway: children && { ...given.gateway, children } }));
  }
}

function family(skill: SkillSpec): SkillSpec[] {
  return [...(skill.gateway?.children.flatMap(family) ?? []), skill];
}

function clash({ name }: SkillSpec, rival: SkillSpec): SkillDefinitionError {
  const problem = rival.name === name ? "two skills have this name" : `a model could not tell it from "${rival.name}"`;
  return new SkillDefinitionError(name, `${problem}. Rename one, and list a gateway's children in the gateway only.`);
}

function checkRouting(skill: SkillSpec): SkillSpec {
  const { name, status = "active", canaryShare = 1 } = skill;
  // Indexing comes after the point of no return, so whatever it would throw on is refused here.
  const { description, domain, whenToUse, whenNotToUse, searchText, examples = [], tags = [] } = skill;
  for (const [setting, texts] of Object.entries({
    description,
    domain,
    whenToUse,
    whenNotToUse,
    searchText,
    examples,
    tags,
  })) {
    const given =
      setting === "examples" || setting === "tags" ? (texts as unknown[]) : [texts === undefined ? "" : texts];
    if (given.some((text) => typeof text !== "string"))
      throw new SkillDefinitionError(name, `${setting} must hold text.`);
  }
  if (!["canary", "active", "archived"].includes(status))
    throw new SkillDefinitionError(name, 'set status to "canary", "active" or "archived".');
  if (!(typeof canaryShare === "number" && canaryShare >= 0 && canaryShare <= 1))
    throw new SkillDefinitionError(name, "set canaryShare to a number from 0 to 1.");
  return skill;
}

import { type AnyTool, adoptTool } from "../tools/adopt-tool.js";
import { aliasOf } from "../tools/alias.js";
import { checkSettings } from "../tools/check-settings.js";
import { SkillDefinitionError } from "../tools/definition-error.js";
import type { SkillSettings, SkillSpec } from "../tools/skill-spec.js";

/** Every skill by name and by alias, gateways' children included. */
export class SkillRegistry {
  readonly #byName = new Map<string, SkillSpec>();
  readonly #byAlias = new Map<string, SkillSpec>();
  readonly #gatewayOf = new Map<string, SkillSpec>();

  constructor(private readonly overrides: Record<string, SkillSettings> = {}) {}

  /** Returns the specs that it registered, children included. */
  add(tools: readonly AnyTool[]): SkillSpec[] {
    const added: SkillSpec[] = [];
    for (const tool of tools) this.#register(adoptTool(tool), added);
    return added;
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

  #register(given: SkillSpec, added: SkillSpec[]): SkillSpec {
    const override = Object.hasOwn(this.overrides, given.name) ? this.overrides[given.name] : undefined;
    const children = given.gateway?.children.map((child) => this.#register(child, added));
    const skill = checkSettings({ ...given, ...override, gateway: children && { ...given.gateway, children } });

    const alias = aliasOf(skill.name);
    const rival = this.#byAlias.get(alias);
    if (rival) {
      const clash =
        rival.name === skill.name ? "two skills have this name" : `a model could not tell it from "${rival.name}"`;
      throw new SkillDefinitionError(
        skill.name,
        `${clash}. Rename one, and list a gateway's children in the gateway only.`,
      );
    }
    this.#byName.set(skill.name, skill);
    this.#byAlias.set(alias, skill);
    for (const child of children ?? []) this.#gatewayOf.set(child.name, skill);
    added.push(skill);
    return skill;
  }
}

import type { Routing, Selection } from "../retrievers/selection.js";
import { type RouterOptions, SkillRouter } from "../retrievers/skill-router.js";
import type { AnyTool } from "../tools/adopt-tool.js";
import type { Verdict } from "../tools/check/question.js";
import { type Conversation, toMessages } from "../tools/conversation.js";
import { SkillDefinitionError } from "../tools/definition-error.js";
import type { SkillSettings, SkillSpec, User } from "../tools/skill-spec.js";
import { Access } from "./access.js";
import { type CheckCallOptions, checkCall, type ProposedCall } from "./check-call.js";
import { SkillRegistry } from "./skill-registry.js";

export interface SkillLibraryOptions extends RouterOptions {
  /** Skills, gateways and any LangChain tools. */
  skills: readonly AnyTool[];
  /** Settings by skill name, for tools that others wrote. */
  overrides?: Record<string, SkillSettings>;
}

export interface SelectOptions {
  user?: User;
  /** Ranks these skills only. It is the one way to reach a gateway's children. */
  among?: readonly string[];
  /** The result of `classify`, to save working it out again. */
  routing?: Routing;
}

/** The live set of skills, and the rules that need all of them. */
export class SkillLibrary {
  readonly registry: SkillRegistry;
  readonly access: Access;
  readonly #router: SkillRouter;

  private constructor(readonly options: SkillLibraryOptions) {
    this.registry = new SkillRegistry(options.overrides);
    this.access = new Access(this.registry);
    this.#router = new SkillRouter(options);
  }

  static async create(options: SkillLibraryOptions): Promise<SkillLibrary> {
    const library = new SkillLibrary(options);
    const skills = library.registry.add(options.skills);
    const stray = Object.keys(options.overrides ?? {}).find((name) => !library.get(name));
    if (stray)
      throw new SkillDefinitionError(
        stray,
        "overrides names it, but the library has no such skill. Check the spelling.",
      );
    await library.#router.add(skills);
    return library;
  }

  get(name: string): SkillSpec | undefined {
    return this.registry.get(name);
  }

  /** The skills that this user could be offered. A gateway stands for its children. */
  async list(options: SelectOptions = {}): Promise<SkillSpec[]> {
    return this.registry.all().filter(await this.#filter(options));
  }

  async classify(conversation: Conversation, options: SelectOptions = {}): Promise<Routing> {
    return this.#router.classify(toMessages(conversation), await this.#filter(options));
  }

  async select(conversation: Conversation, options: SelectOptions = {}): Promise<Selection> {
    return this.#router.select(toMessages(conversation), await this.#filter(options), options.routing);
  }

  checkCall(call: ProposedCall, options: CheckCallOptions): Promise<Verdict> {
    return checkCall(this, call, options);
  }

  async #filter({ user, among }: SelectOptions): Promise<(skill: SkillSpec) => boolean> {
    const isVisible = await this.access.visibleTo(user);
    return (skill) => (among ? among.includes(skill.name) : !this.registry.gatewayOf(skill.name)) && isVisible(skill);
  }
}

export function createSkillLibrary(options: SkillLibraryOptions): Promise<SkillLibrary> {
  return SkillLibrary.create(options);
}

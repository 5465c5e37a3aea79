import type { JsonObject } from "../tools/json.js";
import type { AuditEvent } from "../tools/run/audit-event.js";
import { RateLimiter } from "../tools/run/rate-limiter.js";
import { warn } from "../tools/run/warn.js";
import { withDeadline } from "../tools/run/with-deadline.js";
import type { SkillSpec, User } from "../tools/skill-spec.js";
import type { SkillRegistry } from "./skill-registry.js";

export interface AccessOptions {
  /**
   * Asked without `args` whether the user may see a skill, and with them whether this call may run. Only `true`
   * permits: an error, or no answer within 5 seconds, denies.
   */
  authorize?(user: User | undefined, skill: SkillSpec, args?: JsonObject): boolean | Promise<boolean>;
  /** Receives every call, denial and approval. It is not awaited, and its failure is only a warning. */
  audit?(event: AuditEvent): unknown;
}

const AUTHORIZE_TIMEOUT_MS = 5000;

/** Decides who may see and run which skill. What a user may not see, they may not run. */
export class Access {
  readonly #rates = new RateLimiter();
  #hasWarned = false;

  constructor(
    private readonly registry: SkillRegistry,
    private readonly options: AccessOptions = {},
  ) {}

  /** A test for the skills that this user may be shown. */
  async visibleTo(user: User | undefined): Promise<(skill: SkillSpec) => boolean> {
    const isOpen = (skill: SkillSpec) => this.#withGateways(skill, (one) => isOpenTo(user, one));
    if (!this.options.authorize) return isOpen;
    const allowed = await this.#authorized(user, this.registry.all().filter(isOpen));
    return (skill) => this.#withGateways(skill, ({ name }) => allowed.has(name));
  }

  /** Whether the user may see the skill and, given `args`, run it with them. */
  async permits(user: User | undefined, skill: SkillSpec, args?: JsonObject): Promise<boolean> {
    const gateway = this.registry.gatewayOf(skill.name);
    if (!isOpenTo(user, skill) || (gateway && !(await this.permits(user, gateway)))) return false;
    if (!this.options.authorize) return true;
    if ((await this.#authorized(user, [skill])).size === 0) return false;
    return !args || (await this.#authorized(user, [skill], structuredClone(args))).size > 0;
  }

  /** Counts a call against the skill's rate limit. Returns 0, or the time until the user may call again. */
  takeTurn(user: User | undefined, { name, rateLimit }: SkillSpec, callKey: string): number {
    return rateLimit ? this.#rates.take(JSON.stringify([user?.id, name]), callKey, rateLimit) : 0;
  }

  /** `event` is called only if someone listens. */
  audit(event: () => AuditEvent): void {
    const { audit } = this.options;
    if (audit) (async () => audit(event()))().catch((error) => warn("The audit hook failed", error));
  }

  #withGateways(skill: SkillSpec, test: (skill: SkillSpec) => boolean): boolean {
    const gateway = this.registry.gatewayOf(skill.name);
    return test(skill) && (!gateway || this.#withGateways(gateway, test));
  }

  async #authorized(user: User | undefined, skills: readonly SkillSpec[], args?: JsonObject): Promise<Set<string>> {
    const allowed = new Set<string>();
    const deny = (error: unknown) => {
      if (!this.#hasWarned) warn("The authorize hook failed, which denies. It is also called without args", error);
      this.#hasWarned = true;
    };
    const ask = async (skill: SkillSpec) => {
      if ((await this.options.authorize?.(user, skill, args)) === true) allowed.add(skill.name);
    };
    const askAll = () => Promise.all(skills.map((skill) => ask(skill).catch(deny)));
    await withDeadline(AUTHORIZE_TIMEOUT_MS, undefined, askAll).catch(deny);
    return allowed;
  }
}

function isOpenTo(user: User | undefined, { roles, status }: SkillSpec): boolean {
  if (status === "archived") return false;
  // `includes` on a string would take "admin" to be in "not-admin".
  return !roles || (Array.isArray(user?.roles) && roles.some((role) => user.roles?.includes(role)));
}

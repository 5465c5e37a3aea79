import { type AnyTool, adoptTool } from "../../tools/adopt-tool.js";
import { fingerprint, type JsonObject } from "../../tools/json.js";
import { SkillError } from "../../tools/run/skill-error.js";
import type { SkillContext, SkillSpec } from "../../tools/skill-spec.js";
import { toSkillTool } from "../../tools/skill-tool.js";
import { messageOf } from "../loaders/load-error.js";
import { type SkillSource, withSource } from "../loaders/skill-source.js";
import type { LibraryUpdate, SkillLibrary } from "../skill-library.js";
import { type McpClient, type McpConnection, onToolsChanged } from "./mcp-client.js";

export interface McpSkillsOptions {
  /** Which tools to take, now and whenever a list changes. Default: all. */
  filter?(tool: { name: string; server: string; effect: "read" | "write" }): boolean;
  /** A tool that cannot be used, or an update that failed. The rest go on working. Default: a process warning. */
  onError?(error: Error): void;
}

interface Listed {
  spec: SkillSpec;
  /** The same object for as long as the definition is the same. */
  skill: AnyTool;
}

interface Follower {
  /** The version of each skill that the library has, or that its author left out. */
  seen: Map<string, AnyTool>;
  leftOut: Set<string>;
}

/** The current tools of one client's servers, and the libraries that hold them. */
export class McpSource implements SkillSource {
  #listed = new Map<string, Listed>();
  #loaded = new Map<string, AnyTool>();
  /** A name never passes to another server, since threads, overrides and approvals refer to it. */
  readonly #serverOfName = new Map<string, string>();
  readonly #connections = new Map<string, McpConnection>();
  readonly #followers = new Map<SkillLibrary, Follower>();
  #queue: Promise<void> = Promise.resolve();
  #isRefreshWaiting = false;

  constructor(
    private readonly client: McpClient,
    private readonly options: McpSkillsOptions,
  ) {}

  async load(): Promise<AnyTool[]> {
    await this.#list();
    this.#loaded = new Map([...this.#listed].map(([name, { skill }]) => [name, skill]));
    return [...this.#loaded.values()];
  }

  follow(library: SkillLibrary): void {
    if (this.#followers.has(library)) return;
    const leftOut = new Set([...this.#loaded.keys()].filter((name) => !library.get(name)));
    const follower = { seen: new Map(this.#loaded), leftOut };
    this.#followers.set(library, follower);
    this.#enqueue(() => this.#update(library, follower));
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(work).catch((error) => this.#report("The MCP tools could not be updated", error));
    return this.#queue;
  }

  /** A burst of notifications costs one listing. */
  readonly #onChange = (): void => {
    if (this.#isRefreshWaiting) return;
    this.#isRefreshWaiting = true;
    this.#enqueue(async () => {
      this.#isRefreshWaiting = false;
      // Listing would start the servers of a closed client again.
      if ([...this.#connections.values()].some(({ transport }) => transport)) await this.#refresh();
    });
  };

  async #refresh(): Promise<void> {
    await this.#list();
    for (const [library, follower] of this.#followers) await this.#update(library, follower);
  }

  async #list(): Promise<void> {
    const toolsets = Object.entries(await this.client.listToolsets({ cacheMode: "refresh" }));
    const uses = new Map<string, number>();
    for (const { name } of toolsets.flatMap(([, tools]) => tools)) uses.set(name, (uses.get(name) ?? 0) + 1);
    const listed = new Map<string, Listed>();
    for (const [server, tools] of toolsets) {
      await this.#watch(server);
      for (const tool of tools) {
        try {
          const name = this.#nameFor(tool.name, server, uses.get(tool.name) === 1);
          const spec = { ...adoptTool(tool), name, domain: server };
          if (this.options.filter?.({ name, server, effect: spec.effect }) === false) continue;
          listed.set(name, { spec, skill: this.#skillFor(spec) });
        } catch (error) {
          this.#report(`A tool of the MCP server "${server}" is left out`, error);
        }
      }
    }
    this.#listed = listed;
  }

  async #watch(server: string): Promise<void> {
    if (this.#connections.get(server)?.transport) return;
    const connection = await this.client.getClient(server);
    if (!connection) return;
    this.#connections.set(server, connection);
    onToolsChanged(this.client, server, connection, this.#onChange);
  }

  #nameFor(own: string, server: string, isUnique: boolean): string {
    const qualified = `${server}__${own}`;
    const kept = [own, qualified].find((name) => this.#serverOfName.get(name) === server);
    const name = kept ?? (isUnique && !this.#serverOfName.has(own) ? own : qualified);
    this.#serverOfName.set(name, server);
    return name;
  }

  #skillFor(spec: SkillSpec): AnyTool {
    const earlier = this.#listed.get(spec.name);
    if (earlier && fingerprint(earlier.spec) === fingerprint(spec)) return earlier.skill;
    const run = (args: unknown, context: SkillContext) => this.#run(spec, args as JsonObject, context);
    return withSource(toSkillTool({ ...spec, run }, run), this);
  }

  async #run({ name, effect }: SkillSpec, args: JsonObject, context: SkillContext) {
    // A server that was restarted has a new connection, and the tools of the old one are dead.
    const connection = this.#connections.get(this.#serverOfName.get(name) ?? "");
    if (!connection?.transport) await this.#enqueue(() => this.#refresh());
    const current = this.#listed.get(name)?.spec;
    // A call that was checked as a read must not run as a write.
    if (current?.effect === effect) return current.run(args, context);
    throw new SkillError("The server no longer offers this tool.", { type: "not_found", noEffect: true });
  }

  async #update(library: SkillLibrary, { seen, leftOut }: Follower): Promise<void> {
    const changes: LibraryUpdate[] = [];
    for (const name of seen.keys()) {
      if (this.#listed.has(name)) continue;
      seen.delete(name);
      if (!leftOut.has(name) && library.get(name)) changes.push({ remove: [name] });
    }
    for (const [name, { skill }] of this.#listed) {
      const earlier = seen.get(name);
      // An author who picked among the tools has not picked a new one.
      if (leftOut.size > 0 && !this.#loaded.has(name)) leftOut.add(name);
      if (earlier === skill || leftOut.has(name)) continue;
      seen.set(name, skill);
      if (!earlier) changes.push({ add: [skill] });
      else if (library.get(name)) changes.push({ replace: [skill] });
    }
    if (changes.length === 0) return;
    try {
      await library.update({
        add: changes.flatMap(({ add = [] }) => add),
        replace: changes.flatMap(({ replace = [] }) => replace),
        remove: changes.flatMap(({ remove = [] }) => remove),
      });
    } catch {
      // One tool that the library refuses must not hold back the others.
      for (const change of changes) {
        await library.update(change).catch((error) => {
          // The name may be that of the author's own skill, which must never be replaced or removed.
          for (const { name } of change.add ?? []) seen.delete(name);
          this.#report("An MCP tool could not be updated", error);
        });
      }
    }
  }

  #report(what: string, cause: unknown): void {
    const error = new Error(`${what}. ${messageOf(cause)}`, { cause });
    if (this.options.onError) this.options.onError(error);
    else process.emitWarning(error.message);
  }
}

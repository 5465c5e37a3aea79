import type { DomainSettings } from "../../retrievers/selection.js";
import type { AnyTool } from "../../tools/adopt-tool.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import { specOf } from "../../tools/skill-tool.js";
import type { SkillLibrary } from "../skill-library.js";
import type { Place } from "./load-error.js";

const SOURCE: unique symbol = Symbol.for("skillgraph.source");
const PLACE: unique symbol = Symbol.for("skillgraph.place");

/** What a set of loaded skills shares. It rides on each of them, because a spread keeps nothing else. */
export interface SkillSource {
  domains?: Record<string, DomainSettings>;
  /** Keeps a library up to date with the source. A second call with the same library does nothing. */
  follow?(library: SkillLibrary): void;
}

type Loaded = AnyTool & { [SOURCE]?: SkillSource; [PLACE]?: () => Place };

export function withSource<Tool extends AnyTool>(tool: Tool, source: SkillSource): Tool {
  return Object.defineProperty(tool, SOURCE, { value: source, configurable: true });
}

export function sourcesOf(tools: readonly AnyTool[]): SkillSource[] {
  return [...new Set(tools.flatMap((tool: Loaded) => tool[SOURCE] ?? []))];
}

/** `place` is a function because finding a line in a JSON file costs a second parse. */
export function withPlace<Tool extends AnyTool>(tool: Tool, place: () => Place): Tool {
  // A gateway keeps only the specs of its children.
  Object.defineProperty(specOf(tool) ?? {}, PLACE, { value: place, configurable: true });
  return Object.defineProperty(tool, PLACE, { value: place, configurable: true });
}

/** Where `loadSkills` found a skill. */
export function sourceFileOf(tool: AnyTool | SkillSpec): Place | undefined {
  return (tool as Loaded)[PLACE]?.();
}

import { wordsOf } from "../retrievers/analyze.js";
import { readRequest } from "../retrievers/read-request.js";
import type { Audience, Candidate, Scored, ScoreParts, Selection } from "../retrievers/selection.js";
import type { Decision, SkillRouter } from "../retrievers/skill-router.js";
import { type Conversation, toMessages } from "../tools/conversation.js";
import { audienceOf, isInShare } from "./audience.js";
import type { SelectOptions, SkillLibrary } from "./skill-library.js";

export interface ExplainOptions extends SelectOptions {
  /** A skill to account for, whether or not it is a candidate. */
  skill?: string;
}

export interface ExplainedCandidate extends Candidate {
  /** From 1. */
  rank: number;
  offered: boolean;
  parts: ScoreParts;
  /** The request's own words that the skill's text also has. */
  matched: string[];
  /** The gateway's child, or the archived skill, whose text earned the score. */
  via?: string;
}

export interface ExplainedSkill {
  name: string;
  offered: boolean;
  reason:
    | "offered"
    | "unknown"
    | "archived"
    | "forbidden"
    | "canary_share"
    | "canary_unclear"
    | "behind_gateway"
    | "out_of_scope"
    | "not_core"
    | "no_match"
    | "nothing_fits"
    | "outranked"
    | "verifier"
    | "token_budget";
  /** The reason as a sentence, with what would change it. */
  message: string;
  /** Its score, or its stand-in's. Beyond the first ten, `rank` counts only the skills that were scored. */
  candidate?: ExplainedCandidate;
}

export interface Explanation extends Selection {
  candidates: ExplainedCandidate[];
  skill?: ExplainedSkill;
}

type Why = [ExplainedSkill["reason"], string];

/** It names skills that the user may not see, so it is for developers. */
export async function explain(
  library: SkillLibrary,
  router: SkillRouter,
  conversation: Conversation,
  options: ExplainOptions,
): Promise<Explanation> {
  const { skill: name } = options;
  const request = readRequest(toMessages(conversation));
  const audience = await audienceOf(library, options);
  const decision = await router.decide(request, audience, options, name === undefined ? [] : [name]);
  const { selection, scored } = decision;
  const isOffered = (skill: string) => selection.skills.some((offered) => offered.name === skill);
  const { index } = router.live;

  function describe({ skill, source, score, parts }: Scored, at: number): ExplainedCandidate {
    const slot = index.get(source.name)?.slot ?? -1;
    const matched = matchedWords(request.text, (term) => index.keywords.holds(slot, term));
    const via = source === skill ? {} : { via: source.name };
    return { name: skill.name, score, rank: at + 1, offered: isOffered(skill.name), parts, matched, ...via };
  }

  const candidates = scored.slice(0, selection.ranking.length).map(describe);
  if (name === undefined) return { ...selection, candidates };
  const at = scored.findIndex(({ skill }) => skill === audience.get(name));
  const candidate = scored[at] && describe(scored[at], at);
  const [reason, message]: Why = isOffered(name)
    ? ["offered", "It is offered."]
    : ((await whyUnavailable(library, name, audience, options)) ?? whyPassedOver(name, candidate, decision, library));
  return { ...selection, candidates, skill: { name, offered: reason === "offered", reason, message, candidate } };
}

async function whyUnavailable(
  library: SkillLibrary,
  name: string,
  audience: Audience,
  { user }: ExplainOptions,
): Promise<Why | undefined> {
  const skill = library.get(name);
  if (!skill) return ["unknown", "The library has no skill of this name."];
  const standIn = audience.get(name);
  if (skill.status === "archived") {
    const reason = skill.archivedReason ? ` (${skill.archivedReason})` : "";
    return ["archived", `It is archived${reason}.${standIn ? ` Its requests go to ${standIn.name}.` : ""}`];
  }
  if (!(await library.access.visibleTo(user))(skill)) return ["forbidden", "This user may not run it."];
  if (!isInShare(skill, user)) return ["canary_share", "It is a canary, and this user is outside its share."];
  if (!standIn) return ["out_of_scope", "It is outside the skills that were searched."];
  if (standIn !== skill)
    return ["behind_gateway", `The gateway ${standIn.name} is offered in its place when it matches.`];
  return undefined;
}

function whyPassedOver(
  name: string,
  candidate: ExplainedCandidate | undefined,
  decision: Decision,
  library: SkillLibrary,
): Why {
  const isIn = (skills: readonly { name: string }[]) => skills.some((skill) => skill.name === name);
  if (library.options.retrieval === false) return ["not_core", "Retrieval is off, and it is not in the core set."];
  if (isIn(decision.verified)) return ["token_budget", "Better candidates used up tokenBudget."];
  if (isIn(decision.wanted)) return ["verifier", "The verifier judged that it does not fit."];
  if (!candidate?.score) return ["no_match", "Nothing in its text matches. Add an example in the user's words."];
  if (library.get(name)?.status === "canary")
    return ["canary_unclear", "It is a canary, and is not clearly the best match."];
  if (decision.nothingFits)
    return ["nothing_fits", "No skill matches well enough to be offered. Add an example like this request."];
  const [best] = decision.selection.ranking;
  const demoted = candidate.parts.avoid < 0 ? " Its whenNotToUse or a past wrong pick counts against it." : "";
  return [
    "outranked",
    `It scores ${candidate.score.toFixed(2)}, and ${best?.name} scores ${best?.score.toFixed(2)}.${demoted} Add an example like this request.`,
  ];
}

/** For Chinese, the stretches whose every pair of characters the skill has. */
function matchedWords(text: string, holds: (term: string) => boolean): string[] {
  const matched: string[] = [];
  for (const [run, chinese] of text.toLowerCase().matchAll(/(\p{Script=Han}+)|[^\P{L}\p{Script=Han}]+|\p{N}+/gu)) {
    if (!chinese && [...wordsOf(run)].some(holds)) matched.push(run);
    const characters = [...(chinese ?? "")];
    const joined = characters.map((character, at) =>
      holds(`${characters[at - 1]}${character}`) ? character : ` ${character}`,
    );
    matched.push(
      ...joined
        .join("")
        .split(" ")
        .filter((stretch) => stretch.length > 1),
    );
  }
  return [...new Set(matched)];
}

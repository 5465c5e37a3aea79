import { dot, type Vector } from "./vector-math.js";

/** The two in a pair mean much the same and share no character, so only a model that reads Chinese can match them. */
const PROBES = [
  ["今天会下雨吗", "查询气象预报"],
  ["我肚子很饿", "想吃点东西"],
  ["这个多少钱", "商品的价格"],
  ["头疼发烧", "生病看医师"],
  ["放一首歌", "听音乐"],
  ["订机票", "预约航班"],
] as const;
const MISSES_ALLOWED = 2;
const HAN = /\p{Script=Han}/gu;

export function isMostlyChinese(text: string): boolean {
  const characters = text.match(HAN)?.length ?? 0;
  return characters > 0 && characters > (text.match(/[a-z]{2,}/gi)?.length ?? 0);
}

/** What is left for an English-only model, such as a skill's English name, or "" if that is too little. */
export function withoutChinese(text: string): string {
  const words = text.match(/[a-z]{3,}/gi) ?? [];
  return words.length > 1 ? words.join(" ") : "";
}

export async function readsChinese(embed: (texts: string[]) => Promise<Map<string, Vector>>): Promise<boolean> {
  const vectors = await embed(PROBES.flat());
  const likeness = (a: string, b: string) => dot(vectors.get(a) as Vector, vectors.get(b) as Vector);
  const misses = PROBES.filter(([text, twin]) =>
    PROBES.some(([, other]) => other !== twin && likeness(text, other) >= likeness(text, twin)),
  );
  return misses.length <= MISSES_ALLOWED;
}

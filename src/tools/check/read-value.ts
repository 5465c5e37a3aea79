import { findPhrase } from "./values/text.js";

export { readYesOrNo } from "./values/replies.js";

export const mentions = (text: string, phrase: string) => findPhrase(text, phrase) !== undefined;

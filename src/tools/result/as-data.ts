/** The tags of our system prompt. */
const OUR_TAGS = /<(?=\s{0,9}\/?\s{0,9}(?:domain|skills?|use|avoid|instructions|system)(?![\w-]))/gi;
/** The lines that we put around a result. */
const OUR_LINES = /^(?=[ \t]{0,9}(?:Suggested wording:|Shortened\. |Degraded: ))/gim;

/** A skill's text, unable to pass for ours. Any other markup is left as it is, for the model to read. */
export function asData(text: string): string {
  return text.replace(OUR_TAGS, "&lt;").replace(OUR_LINES, "> ");
}

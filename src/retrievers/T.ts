/** Overrides for constants under measurement. */
export const T: Record<string, number | undefined> = {};

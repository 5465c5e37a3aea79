/** Rows of text that the terminal and the HTML report both draw. */
export interface Table {
  title: string;
  head: string[];
  rows: (string | number)[][];
}

/** A column of figures is set flush right. */
export function isNumeric({ rows }: Table, column: number): boolean {
  return rows.every((row) => /^[\d.,%–+() -]*$/.test(String(row[column] ?? "")));
}

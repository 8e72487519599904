/** Prints a Markdown table's head, and returns what prints each row as soon as it is measured. */
export function startTable(title: string, columns: string[]): (...cells: string[]) => void {
  const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
  return row;
}

export const count = (value: number): string => value.toLocaleString('en');
export const seconds = (value: number): string => `${value.toFixed(value < 10 ? 2 : 1)} s`;
export const ms = (value: number): string => `${value < 10 ? value.toFixed(1) : count(Math.round(value))} ms`;
export const megabytes = (value: number): string => `${count(Math.round(value))} MB`;
export const ratio = (value: number): string => `${value.toFixed(value < 2 ? 2 : 1)}×`;

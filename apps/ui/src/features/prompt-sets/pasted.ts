import { parse } from 'csv-parse/browser/esm/sync';

function rowsOf(text: string): string[][] {
  try {
    // A spreadsheet puts quotes around a copied cell that has several lines.
    return parse(text, { delimiter: '\t', relax_column_count: true });
  } catch {
    // Typed by hand, where a quote is just a quote.
    return text.split('\n').map((line) => line.split('\t'));
  }
}

export interface PastedPrompt {
  row: number;
  prompt_text: string;
  expectation: string | null;
  hasMoreCells: boolean;
}

/** A prompt for each row that holds anything, with its expectation in the second column. */
export function readPasted(text: string): PastedPrompt[] {
  return rowsOf(text).flatMap((cells, index) => {
    const [prompt = '', expectation, ...more] = cells.map((cell) => cell.trim());
    const hasMoreCells = more.some(Boolean);
    if (!prompt && !expectation && !hasMoreCells) return [];
    return { row: index + 1, prompt_text: prompt, expectation: expectation || null, hasMoreCells };
  });
}

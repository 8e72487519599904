import { type ImportedCase, type Message, type Problem, say } from '@pxchat/contracts';
import { quote } from '../problems';
import { contentKey, leadPrompt } from './keys';

/** A row with what it is matched on. */
export interface IdentifiedCase extends ImportedCase {
  by: 'caseKey' | 'sourceCaseId' | 'content';
  key: string;
  /** Its place among the file's rows of its scenario, for a row that states no turn. */
  position: number | null;
}

function repeated({ by, key }: IdentifiedCase, first: number): Message {
  return by === 'content'
    ? say(
        `Row ${first} has the same prompt. Remove one, or give each a caseKey.`,
        `${first} 行目とプロンプトが同じです。一方を削除するか、それぞれに caseKey を付けてください。`,
      )
    : say(`Row ${first} has the same ${by}, ${quote(key)}.`, `${by} ${quote(key)} が ${first} 行目と重複しています。`);
}

/** Gives each row its key. A row that repeats an earlier one's is left out and reported. */
export function identify(cases: ImportedCase[]): { rows: IdentifiedCase[]; problems: Problem[] } {
  const rows: IdentifiedCase[] = [];
  const problems: Problem[] = [];
  const firstRows = new Map<string, number>();
  const lastTurns = new Map<string, number>();
  for (const imported of cases) {
    const { caseKey, sourceCaseId, scenarioKey, scenarioTurn } = imported.fields;
    const position = scenarioKey ? (scenarioTurn ?? (lastTurns.get(scenarioKey) ?? 0) + 1) : null;
    if (scenarioKey && position !== null) lastTurns.set(scenarioKey, position);
    const by = caseKey ? 'caseKey' : sourceCaseId ? 'sourceCaseId' : 'content';
    const key = caseKey ?? sourceCaseId ?? contentKey({ ...imported.fields, scenarioTurn: position });
    const row: IdentifiedCase = { ...imported, by, key, position };
    const first = firstRows.get(`${by} ${key}`);
    if (first === undefined) {
      firstRows.set(`${by} ${key}`, row.row);
      rows.push(row);
    } else if (by !== 'content' || leadPrompt(row.fields) !== undefined) {
      problems.push({ row: row.row, path: by === 'content' ? 'prompt' : by, message: repeated(row, first) });
    }
  }
  return { rows, problems };
}

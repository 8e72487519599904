import { isPlainObject } from 'es-toolkit';
import { fields, table } from '../text';

type Row = Record<string, unknown>;

/** The columns of each list in a reply. JSON has all of them. */
const COLUMNS: Record<string, string[]> = {
  prompt_sets: ['id', 'slug', 'prompt_count', 'latest_run_at', 'name'],
  prompts: ['id', 'prompt_text', 'expectation'],
  runs: ['id', 'run_number', 'status', 'branch_name', 'terminal', 'total', 'description'],
  results: ['conversation_id', 'state', 'score', 'prompt', 'error_reason'],
  records: ['id', 'updatedAt', 'name'],
  issues: ['severity', 'yaml_path', 'message'],
};

/** Lifts the fields of inner objects, such as the wrapper of a reply or a result's job. */
function flatten(row: Row): Row {
  return Object.fromEntries(
    Object.entries(row).flatMap(([name, value]) => (isPlainObject(value) ? Object.entries(value) : [[name, value]])),
  );
}

/** A reply's plain fields, and under them its list as a table. */
export function forPeople(reply: unknown): string[] {
  const entries = Object.entries(flatten(reply as Row));
  const tables = entries.flatMap(([name, rows]) => {
    if (!Array.isArray(rows)) return [];
    const columns = (COLUMNS[name] ?? []).map((column) => [column, (row: Row) => String(row[column] ?? '')]);
    return table(rows.map(flatten), Object.fromEntries(columns));
  });
  const plain = entries.filter(([, value]) => !Array.isArray(value));
  return [[...(plain.length > 0 ? [fields(Object.fromEntries(plain))] : []), ...tables].join('\n\n')];
}

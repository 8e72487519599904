import { type Case, type Problem, say } from '@pxchat/contracts';
import { quote, quoteAll } from '../problems';
import type { IdentifiedCase } from './identity';
import { contentKey } from './keys';

export function turnSlot(scenarioKey: string | null | undefined, turn: number | null): string | undefined {
  return scenarioKey ? `${turn} ${scenarioKey}` : undefined;
}

/** Pairs rows with stored cases, surest matches first, so that no stored case goes to two rows. */
export function matchRows(rows: IdentifiedCase[], stored: Case[], problems: Problem[]): Map<IdentifiedCase, Case> {
  const matches = new Map<IdentifiedCase, Case>();
  const free = new Set(stored);
  const pass = (
    by: IdentifiedCase['by'],
    keyOfCase: (each: Case) => string | null | undefined,
    keyOfRow: (row: IdentifiedCase) => string | undefined = ({ key }) => key,
    onSeveral?: (row: IdentifiedCase, cases: Case[]) => void,
  ): void => {
    const open = rows.filter((row) => row.by === by && !matches.has(row));
    if (open.length === 0) return;
    const groups = Map.groupBy(free, keyOfCase);
    for (const row of open) {
      const key = keyOfRow(row);
      const [match, ...others] = (key === undefined ? undefined : groups.get(key)) ?? [];
      if (!match || !free.delete(match)) continue;
      matches.set(row, match);
      if (others.length > 0) onSeveral?.(row, [match, ...others]);
    }
  };

  pass('caseKey', ({ caseKey }) => caseKey);
  // A duplicated case keeps its source id, but only the original has it as its key.
  pass('sourceCaseId', ({ caseKey, sourceCaseId }) => (caseKey === sourceCaseId ? caseKey : null));
  pass(
    'sourceCaseId',
    ({ sourceCaseId }) => sourceCaseId,
    undefined,
    ({ row, key }, cases) => {
      const keys = quoteAll(cases.map(({ caseKey }) => caseKey));
      const message = say(
        `Several stored cases have the sourceCaseId ${quote(key)}: ${keys}. Add a caseKey column to say which is meant.`,
        `sourceCaseId が ${quote(key)} のケースが複数あります（${keys}）。caseKey 列を追加して指定してください。`,
      );
      problems.push({ row, path: 'sourceCaseId', message });
    },
  );
  pass('sourceCaseId', ({ caseKey, sourceCaseId }) => (sourceCaseId === null ? caseKey : null));
  pass('content', (each) => (each.caseKey === contentKey(each) ? each.caseKey : null));
  pass('content', contentKey);
  // The stored case was edited after the import that gave it this key.
  pass('content', ({ caseKey }) => caseKey);
  // A turn holds one case, so a reworded turn replaces the one that was there.
  pass(
    'content',
    ({ scenarioKey, scenarioTurn }) => turnSlot(scenarioKey, scenarioTurn),
    ({ fields, position }) => turnSlot(fields.scenarioKey, position),
  );
  return matches;
}

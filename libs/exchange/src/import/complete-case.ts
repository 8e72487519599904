import { blankCase, CaseFields, type Problem, Refusal, say } from '@pxchat/contracts';
import { contentKey } from './keys';
import { fieldProblems } from './validate';

export const FIELD_NAMES = CaseFields.keyof().options;

/** Lays stated fields over a stored case or the defaults, and holds them to the rules between fields. */
export function mergeCase(
  stated: Partial<CaseFields>,
  stored?: CaseFields,
): { fields: CaseFields; problems: Problem[] } {
  const fields: CaseFields = { caseKey: '', ...blankCase() };
  for (const name of FIELD_NAMES) {
    const value = stated[name] === undefined ? stored?.[name] : stated[name];
    if (value !== undefined) (fields as Record<string, unknown>)[name] = value;
  }
  fields.tags = [...new Set(fields.tags)];
  fields.expectedSignals &&= [...new Set(fields.expectedSignals)];

  const problems: Problem[] = [];
  const needs = (path: keyof CaseFields, en: string, ja: string): void =>
    void problems.push({ path, message: say(en, ja) });
  if (fields.prompt.trim() === '')
    needs('prompt', 'A new case needs a prompt.', '新しいケースにはプロンプトが必要です。');
  if (fields.scenarioKey !== null) {
    fields.caseType = 'scenario_turn';
    if (fields.scenarioTurn === null) {
      needs(
        'scenarioTurn',
        'A case in a scenario needs a scenarioTurn.',
        'シナリオ内のケースには scenarioTurn が必要です。',
      );
    }
  } else if (stated.scenarioTurn || stated.caseType === 'scenario_turn') {
    needs('scenarioKey', 'A scenario turn needs a scenarioKey.', 'シナリオのターンには scenarioKey が必要です。');
  } else {
    fields.scenarioTurn = null;
    if (fields.caseType === 'scenario_turn') fields.caseType = 'golden';
  }
  fields.caseKey ||= contentKey(fields);
  return { fields, problems };
}

/**
 * A whole, valid case from the fields that someone stated: a new draft, or `stored` with those fields changed.
 * A case without a key gets one from its content.
 */
export function completeCase(stated: Partial<CaseFields>, stored?: CaseFields): CaseFields {
  const { fields, problems } = mergeCase(stated, stored);
  const found = problems.length > 0 ? problems : fieldProblems(fields);
  const [first] = found;
  if (!first) return fields;
  const text = say(`The case is not valid. ${first.message.en}`, `ケースの内容が正しくありません。${first.message.ja}`);
  throw new Refusal('invalid', text, found);
}

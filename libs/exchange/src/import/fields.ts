import type { CaseFields } from '@pxchat/contracts';
import { choice, toJson, toList, toName, toScalarText, toText, toTurnNumber } from './values';

const toFlag = choice([
  [true, 'true t yes y on 1 はい 真 ○ 〇 ◯ ◎ ● ✓ ✔ 有 あり'],
  [false, 'false f no n off 0 いいえ 偽 × ✕ ✗ - 無 なし'],
]);
const toCaseType = choice<CaseFields['caseType']>([
  ['golden', 'golden ゴールデン'],
  ['scenario_turn', 'scenarioturn scenario シナリオ シナリオターン'],
  ['exploratory', 'exploratory 探索 探索的'],
]);
const toWorkflowStatus = choice<CaseFields['workflowStatus']>([
  ['draft', 'draft 下書き'],
  ['active', 'active enabled 有効'],
  ['disabled', 'disabled inactive 無効'],
]);

function toPrompt(value: unknown): string | undefined {
  const text = toScalarText(value);
  return text?.trim() ? text : undefined;
}

/** Data sets often give the reference as a list of one. */
function toReference(value: unknown): string | null {
  return toText(Array.isArray(value) && value.length <= 1 ? value[0] : value);
}

/** How a cell or a JSON value becomes each field. Undefined is "not stated": the stored value or the default holds. */
export const FIELD_READERS: Record<Exclude<keyof CaseFields, 'metadata'>, (value: unknown) => unknown> = {
  caseKey: (value) => toName(value) ?? undefined,
  prompt: toPrompt,
  promptJa: toScalarText,
  promptEn: toScalarText,
  expected: toReference,
  expectedJa: toReference,
  expectedEn: toReference,
  notes: (value) => (Array.isArray(value) ? value.map(toText).join('\n') : toText(value)),
  answerLanguage: choice([
    ['ja', 'ja jp jajp japanese 日本語'],
    ['en', 'en enus engb english 英語'],
    ['any', 'any 任意 指定なし'],
  ]),
  caseType: (value) => toCaseType(value) ?? undefined,
  workflowStatus: (value) => toWorkflowStatus(value) ?? undefined,
  source: toName,
  sourceCaseId: toName,
  sourceStatus: toName,
  scenarioKey: toName,
  scenarioTurn: toTurnNumber,
  isReleaseCritical: (value) => toFlag(value) ?? false,
  tags: toList,
  expectedSignals: (value) => (value === null || value === '' ? null : toList(value)),
  checks: (value) => (value === null || value === '' ? [] : [toJson(value)].flat()),
};

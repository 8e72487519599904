import { type CaseFile, type ImportedCase, LIMITS, type Problem, say } from '@pxchat/contracts';
import { pick } from 'es-toolkit';
import { plain, weigh } from '../formats/documents';
import { type Source, type SourceRecord, toRecord } from '../formats/source';
import { Budget, textBudget } from '../limits';
import { badRows, invalid, listed, quote } from '../problems';
import { CASE_FIELDS, type Columns, KEY_FIELDS, noPromptColumn } from './columns';
import { identify } from './identity';
import { leadPrompt, readableKey } from './keys';
import { severalParts } from './parts';
import { type ReadContext, readRecord, type Statement } from './record-reader';
import { Scenarios } from './scenarios';
import type { Conversation } from './turns';
import { fieldProblems } from './validate';
import { structureOrText, toText } from './values';

const REFERENCES = ['expected', 'expectedJa', 'expectedEn'] as const;

/** Stated beside `turns`, these are about the final answer. Other fields hold for every turn. */
const LAST_TURN_FIELDS = [...REFERENCES, 'checks', 'expectedSignals'] as const;

const NO_PROMPT = say('The prompt is empty.', 'プロンプトが空です。');

/** A list of references beside `turns` has one for each turn. */
function referencesByTurn(record: SourceRecord, count: number, context: ReadContext): Map<string, unknown[]> {
  const layout = context.columns.layoutOf(record.columns);
  const lists = new Map<string, unknown[]>();
  for (const field of REFERENCES) {
    const list = structureOrText(record.values[layout.indexOf(field)], '[');
    if (!Array.isArray(list)) continue;
    lists.set(field, list);
    if (list.length <= count) continue;
    const message = say(
      `There are ${list.length} references for ${count} turns.`,
      `${count} ターンに対して期待値が ${list.length} 件あります。`,
    );
    context.problems.push({ row: record.row, path: field, message });
  }
  return lists;
}

function expandTurns(
  record: SourceRecord,
  whole: Statement,
  { turns, others }: Conversation,
  context: ReadContext,
): Statement[] {
  const { row } = record;
  const { caseKey, scenarioKey, scenarioTurn, prompt, promptJa, promptEn, ...shared } = whole.fields;
  if (leadPrompt({ prompt, promptJa, promptEn }) !== undefined) {
    const message = say(
      'The record has both a prompt and turns. Keep one, or pass --map metadata=COLUMN for the other.',
      'プロンプトと turns の両方があります。どちらかにするか、一方を --map metadata=列名 で指定してください。',
    );
    context.problems.push({ row, message });
  }
  if (others.length > 0) {
    const message = say(
      'Messages that are neither a user turn nor its reply are not sent. They are kept in the metadata.',
      'ユーザーの発話とその応答以外のメッセージは送信されません。メタデータに残します。',
    );
    context.warnings.push({ row, message });
    whole.extras.otherMessages = plain(others);
  }
  const references = referencesByTurn(record, turns.length, context);
  const own = turns.map((turn) => readRecord(toRecord(row, turn), context));
  const prompts = own.map(({ fields }) => leadPrompt(fields) ?? '');
  const key =
    scenarioKey ?? caseKey ?? shared.sourceCaseId ?? whole.scenario.name ?? readableKey(prompts[0] ?? '', prompts);
  const final = pick(shared, LAST_TURN_FIELDS);
  const common = Object.fromEntries(Object.entries(shared).filter(([field]) => !(field in final)));
  return own.map(({ fields, extras }, index) => {
    weigh([common, whole.extras], context.text);
    const listedHere = [...references].map(([field, list]) => [field, toText(list[index]) || null]);
    const tags = shared.tags && fields.tags ? { tags: [...new Set([...shared.tags, ...fields.tags])] } : {};
    return {
      fields: {
        caseKey: `${key}-t${index + 1}`,
        scenarioTurn: index + 1,
        ...common,
        ...(index === own.length - 1 ? final : {}),
        ...Object.fromEntries(listedHere),
        ...fields,
        ...tags,
        scenarioKey: key,
      },
      extras: { ...whole.extras, ...extras },
      scenario: index === 0 ? whole.scenario : {},
      hasPromptColumn: true,
    };
  });
}

/** Excel turns a long number into `1.23457E+18` when it saves, and the digits are gone. */
function roundedId({ row, fields }: ImportedCase): Problem[] {
  const id = [fields.caseKey, fields.sourceCaseId].find((each) => /^\d[.,]\d+E\+\d\d$/i.test(each ?? ''));
  if (!id) return [];
  const message = say(
    `The id ${quote(id)} looks like a number that a spreadsheet has rounded. Format the column as text and type it again.`,
    `ID ${quote(id)} は表計算ソフトで丸められた数値のようです。列の書式を文字列にして入力し直してください。`,
  );
  return [{ row, message }];
}

export function toCaseFile(source: Source, columns: Columns): CaseFile {
  const { records, isSheet, problems, warnings } = source;
  const context: ReadContext = { columns, isSheet, text: textBudget(), problems, warnings };
  const budget = new Budget(LIMITS.importRows, say('cases', 'ケース数'));
  const scenarios = new Scenarios();
  const cases: ImportedCase[] = [];
  if (source.rivals) throw severalParts(source.rivals);
  if (records.length === 0) {
    throw problems.length > 0
      ? badRows(problems)
      : invalid('The file holds no cases.', 'ファイルにケースがありません。');
  }

  for (const record of records) {
    const { row } = record;
    const known = problems.length;
    const whole = readRecord(record, context);
    const statements = whole.conversation ? expandTurns(record, whole, whole.conversation, context) : [whole];
    const isRead = problems.length === known;
    for (const { fields, extras, scenario, hasPromptColumn } of statements) {
      budget.spend(1);
      const found = fieldProblems(fields);
      const needsPrompt = hasPromptColumn || !(fields.caseKey ?? fields.sourceCaseId);
      if (isRead && needsPrompt && leadPrompt(fields) === undefined) found.push({ path: 'prompt', message: NO_PROMPT });
      if (fields.scenarioKey) {
        found.push(...scenarios.note(fields.scenarioKey, scenario));
      } else if (scenario.name || scenario.target || scenario.tags?.length) {
        const message = say(
          'The row describes a scenario but has no scenarioKey.',
          'シナリオの名前・目標・タグがありますが、scenarioKey がありません。',
        );
        found.push({ path: 'scenarioKey', message });
      }
      for (const problem of found) problems.push({ ...problem, row });
      cases.push({ row, fields, extras });
    }
  }

  const uses = columns.report();
  const gives = (fields: readonly string[]): boolean => uses.some(({ field }) => field && fields.includes(field));
  if (!columns.template && !gives(CASE_FIELDS) && !gives(KEY_FIELDS)) {
    throw noPromptColumn(uses.map(({ column }) => column));
  }
  // Duplicates are the plan's to report, but a file that is refused here should show all of its faults at once.
  if (problems.length > 0) throw badRows([...problems, ...identify(cases).problems]);
  return {
    cases,
    scenarios: scenarios.all(),
    columns: uses,
    warnings: listed([...warnings, ...cases.flatMap(roundedId)]),
  };
}

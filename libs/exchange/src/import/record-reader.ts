import { type CaseFields, type Message, type Problem, say, type ScenarioEdit } from '@pxchat/contracts';
import { plain } from '../formats/documents';
import { isRecord, type SourceRecord } from '../formats/source';
import type { Budget } from '../limits';
import { attempt, quote } from '../problems';
import { isPromptfooColumn } from './aliases';
import { type Columns, findColumn, PROMPT_FIELDS } from './columns';
import { FIELD_READERS } from './fields';
import { convertAssertions } from './promptfoo';
import { type Conversation, readConversation } from './turns';
import { areUsable } from './validate';
import { structureOrText, toList, toName, toText } from './values';

/** What one record states. */
export interface Statement {
  fields: Partial<CaseFields>;
  extras: Record<string, unknown>;
  scenario: ScenarioEdit;
  conversation?: Conversation;
  /** Whether the record has a place for a prompt, filled or not. */
  hasPromptColumn: boolean;
}

export interface ReadContext {
  columns: Columns;
  isSheet: boolean;
  text: Budget;
  problems: Problem[];
  warnings: Problem[];
}

/** promptfoo columns that change how it would have run or scored a test. */
const PROMPTFOO_SETTINGS = /^\s*__(?:prefix|suffix|options|provider|providerOutput|threshold|config:.*)\s*$/;

const PROMPT_FROM_VARIABLES = say(
  'No column holds the prompt, so each prompt is made of its test’s variables. Pass --template to word it.',
  'プロンプトの列がないため、各テストの変数を並べてプロンプトにしました。文面は --template で指定できます。',
);

function textIn({ columns, values }: SourceRecord, column: string, budget: Budget): string | null {
  const text = toText(values[findColumn(columns, column)]);
  budget.spend(text?.length ?? 0);
  return text;
}

/** A promptfoo test has no prompt of its own: its variables fill one that is kept elsewhere. */
function promptFromVariables({ columns, values }: SourceRecord, extras: Record<string, unknown>): string | undefined {
  const variables = columns.flatMap((column, index) => {
    const text = Object.hasOwn(extras, column) && !isPromptfooColumn(column) ? toText(values[index]) : null;
    return text?.trim() ? { column, text } : [];
  });
  return variables.length > 1
    ? variables.map(({ column, text }) => `${column}: ${text}`).join('\n')
    : variables[0]?.text;
}

function addAssertions(statement: Statement, record: SourceRecord, cells: unknown[], context: ReadContext): void {
  const { fields, extras } = statement;
  const warn = (message: Message): void => void context.warnings.push({ row: record.row, message });
  const { checks, notes, references, skipped } = convertAssertions(
    cells,
    (name) => textIn(record, name, context.text),
    areUsable,
  );
  fields.checks = [...(fields.checks ?? []), ...checks];
  // `match` grading and judges both need to know the answer that an `equals` asks for.
  const reference = references[0] ?? checks.find((check) => check.type === 'equals')?.value;
  if (reference !== undefined) fields.expected ??= reference;
  const guidance = [fields.notes ?? [], notes, references.filter((each) => each !== fields.expected)].flat();
  if (guidance.length > 0) fields.notes = guidance.join('\n');
  extras.unsupportedAssertions = skipped.length > 0 ? skipped.map(({ assertion }) => assertion) : undefined;
  skipped.forEach(({ message }) => warn(message));
  record.columns.forEach((column, index) => {
    const value = record.values[index];
    const isFile = typeof value === 'string' && value.startsWith('file://') && !isPromptfooColumn(column);
    if (!isFile && !(value !== null && PROMPTFOO_SETTINGS.test(column))) return;
    warn(
      say(
        `${quote(column)} is kept as written: promptfoo's settings and file references have no effect here.`,
        `${quote(column)} は書かれたまま保持します。promptfoo の設定やファイル参照はここでは働きません。`,
      ),
    );
  });
}

/** Reads a record's values as the fields that their columns stand for. Bad values go to `context.problems`. */
export function readRecord(record: SourceRecord, context: ReadContext): Statement {
  const { row, columns, values } = record;
  const layout = context.columns.layoutOf(columns);
  const { template } = context.columns;
  const hasPromptColumn = PROMPT_FIELDS.some((field) => layout.includes(field));
  const statement: Statement = { fields: {}, extras: {}, scenario: {}, hasPromptColumn };
  const { fields, extras, scenario } = statement;
  const assertions: unknown[] = [];
  const keep = (column: string, value: unknown): void => {
    if (column !== '__proto__') extras[column] = value === null && context.isSheet ? undefined : plain(value);
  };

  columns.forEach((column, index) => {
    const [field, value = null] = [layout[index], values[index]];
    attempt(context.problems, { row, path: column }, () => {
      if (!field) keep(column, value);
      else if (field === 'assert') assertions.push(context.isSheet ? structureOrAssertion(value) : value);
      else if (field === 'turns') statement.conversation = value === null ? undefined : readConversation(value);
      else if (field === 'scenarioName') scenario.name = toName(value);
      else if (field === 'scenarioTarget') scenario.target = toText(value);
      else if (field === 'scenarioTags') scenario.tags = toList(value);
      else if (field === 'metadata') {
        const metadata = structureOrText(value ?? {}, '{');
        if (isRecord(metadata)) fields.metadata = plain(metadata) as Record<string, unknown>;
        else keep(column, value);
      } else {
        const read = FIELD_READERS[field](value);
        if (read !== undefined) Object.assign(fields, { [field]: read });
      }
    });
  });

  attempt(context.problems, { row }, () => {
    if (assertions.length > 0) addAssertions(statement, record, assertions, context);
    if (statement.conversation || (!template && (hasPromptColumn || assertions.length === 0))) return;
    statement.hasPromptColumn = true;
    const prompt = template
      ? template.fill((column) => textIn(record, column, context.text))
      : promptFromVariables(record, extras);
    if (prompt?.trim()) fields.prompt = prompt;
    if (!template && context.warnings[0]?.message !== PROMPT_FROM_VARIABLES) {
      context.warnings.unshift({ message: PROMPT_FROM_VARIABLES });
    }
  });
  return statement;
}

/** An `assert` column holds promptfoo's list as JSON; any other text is one assertion. */
function structureOrAssertion(cell: unknown): unknown {
  const list = structureOrText(cell, '[');
  return Array.isArray(list) && list.length > 0 && list.every((item) => isRecord(item) && 'type' in item) ? list : cell;
}

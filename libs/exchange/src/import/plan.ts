import {
  type Case,
  type CaseFields,
  type CaseFile,
  type ImportedScenario,
  type ImportQuery,
  type Problem,
  say,
  type ScenarioFields,
} from '@pxchat/contracts';
import { isEqual, pick } from 'es-toolkit';
import { badRows, quote } from '../problems';
import { CASE_FIELDS, noPromptColumn } from './columns';
import { FIELD_NAMES, mergeCase } from './complete-case';
import { type IdentifiedCase, identify } from './identity';
import { leadPrompt, readableKey } from './keys';
import { matchRows, turnSlot } from './match';

export interface PlannedRow {
  row: number;
  action: 'add' | 'change' | 'keep';
  fields: CaseFields;
  /** The stored case that the row matched. */
  id?: string;
}

export interface ImportPlan {
  /** In the file's order. */
  rows: PlannedRow[];
  /** Those that are new or changed. */
  scenarios: ScenarioFields[];
  /** Stored cases that no row matched. */
  missing: Case[];
}

const VERSIONS = [
  { prompt: 'promptJa', expected: 'expectedJa' },
  { prompt: 'promptEn', expected: 'expectedEn' },
] as const;

/** Where a file has only language versions, the first stands in for the plain prompt, and its reference with it. */
function plainVersion(fields: Partial<CaseFields>, stored: Case | undefined): Partial<CaseFields> {
  if (fields.prompt !== undefined) return {};
  const version = VERSIONS.find(({ prompt }) => (stored ? stored[prompt] === stored.prompt : fields[prompt]?.trim()));
  if (!version) return {};
  const follows = !fields.expected && (!stored || stored.expected === stored[version.expected]);
  const expected = follows ? fields[version.expected] : undefined;
  return {
    prompt: leadPrompt({ prompt: fields[version.prompt] ?? undefined }),
    ...(expected === undefined ? {} : { expected }),
  };
}

function statedFields({ fields, extras, position }: IdentifiedCase, stored: Case | undefined): Partial<CaseFields> {
  const entries = Object.entries({ ...(fields.metadata ?? stored?.metadata), ...extras });
  const staysInScenario = stored !== undefined && stored.scenarioKey === fields.scenarioKey;
  return {
    workflowStatus: stored?.workflowStatus ?? 'active',
    ...fields,
    ...plainVersion(fields, stored),
    ...(position !== null && !fields.scenarioTurn
      ? { scenarioTurn: staysInScenario ? stored.scenarioTurn : position }
      : {}),
    metadata: Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
  };
}

/** A disabled case never runs, so it leaves its turn free. */
function sharedTurns(rows: PlannedRow[], others: Case[]): Problem[] {
  const inUse = others.filter(({ workflowStatus }) => workflowStatus !== 'disabled');
  const holders = new Map(inUse.map((each) => [turnSlot(each.scenarioKey, each.scenarioTurn), each.caseKey]));
  return rows.flatMap(({ row, fields: { caseKey, scenarioKey, scenarioTurn, workflowStatus } }) => {
    if (scenarioKey === null || workflowStatus === 'disabled') return [];
    const slot = turnSlot(scenarioKey, scenarioTurn);
    const holder = holders.get(slot);
    if (holder === undefined) {
      holders.set(slot, caseKey);
      return [];
    }
    const message = say(
      `Turn ${scenarioTurn} of the scenario ${quote(scenarioKey)} already holds the case ${quote(holder)}. Renumber or disable one of them.`,
      `シナリオ ${quote(scenarioKey)} のターン ${scenarioTurn} には、すでにケース ${quote(holder)} があります。番号を変えるか、一方を無効にしてください。`,
    );
    return { row, path: 'scenarioTurn', message };
  });
}

function changedScenarios(stated: ImportedScenario[], stored: ScenarioFields[]): ScenarioFields[] {
  const known = new Map(
    stored.map((each) => [each.scenarioKey, pick(each, ['scenarioKey', 'name', 'target', 'tags'])]),
  );
  return stated.flatMap((each) => {
    const before = known.get(each.scenarioKey);
    const after = { name: null, target: null, tags: [], ...before, ...each };
    return isEqual(before, after) ? [] : after;
  });
}

/** What importing a file would do to a suite. It changes nothing, and refuses the whole file if any row is bad. */
export function planImport(
  file: CaseFile,
  stored: Case[],
  storedScenarios: ScenarioFields[],
  { sync }: Pick<ImportQuery, 'sync'> = {},
): ImportPlan {
  const { rows: identified, problems } = identify(file.cases);
  const matches = matchRows(identified, stored, problems);
  const givesPrompts = file.columns.some(({ field }) => CASE_FIELDS.some((each) => each === field));
  if (matches.size === 0 && !givesPrompts && !identified.some(({ fields }) => leadPrompt(fields))) {
    throw noPromptColumn(file.columns.map(({ column }) => column));
  }

  const taken = new Set([stored.map(({ caseKey }) => caseKey), file.cases.map(({ fields }) => fields.caseKey)].flat());
  const newKey = ({ by, key }: IdentifiedCase): string => {
    let caseKey = key;
    for (let n = 1; by !== 'caseKey' && taken.has(caseKey); n++) caseKey = readableKey(key, [key, n]);
    taken.add(caseKey);
    return caseKey;
  };

  const rows = identified.map((each): PlannedRow => {
    const { row } = each;
    const before = matches.get(each);
    const merged = mergeCase({ ...statedFields(each, before), caseKey: before?.caseKey ?? newKey(each) }, before);
    const { fields } = merged;
    for (const problem of merged.problems) problems.push({ ...problem, row });
    if (!before) return { row, action: 'add', fields };
    const isSame = FIELD_NAMES.every((name) => before[name] === fields[name] || isEqual(before[name], fields[name]));
    return { row, action: isSame ? 'keep' : 'change', fields, id: before.id };
  });

  const matched = new Set(matches.values());
  const missing = stored.filter((each) => !matched.has(each));
  const all = [...problems, ...sharedTurns(rows, sync ? [] : missing)];
  if (all.length > 0) throw badRows(all);
  return { rows, scenarios: changedScenarios(file.scenarios, storedScenarios), missing };
}

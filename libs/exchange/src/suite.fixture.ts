import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import type { Case, CaseFields, CaseFileFormat, ImportQuery, ScenarioFields } from '@pxchat/contracts';
import { type ImportPlan, planImport, readCaseFile, writeCases } from './index';

/** A suite as plain values, for tests of import and export. */
export interface TestSuite {
  cases: CaseFields[];
  scenarios: ScenarioFields[];
}

export const EMPTY: TestSuite = { cases: [], scenarios: [] };

function stored(fields: CaseFields): Case {
  return { ...fields, id: randomUUID(), revision: 1, createdAt: '', updatedAt: '' };
}

export async function plan(
  fileName: string,
  content: string | Uint8Array,
  options: Partial<ImportQuery> = {},
  into: TestSuite = EMPTY,
): Promise<ImportPlan> {
  const file = await readCaseFile(Buffer.from(content), { fileName, ...options });
  return planImport(file, into.cases.map(stored), into.scenarios, options);
}

/** The file's cases as the import would store them, and the scenarios that it would add or change. */
export async function imported(...args: Parameters<typeof plan>): Promise<TestSuite> {
  const { rows, scenarios } = await plan(...args);
  return { cases: rows.map(({ fields }) => fields), scenarios };
}

export async function exported(format: CaseFileFormat, { cases, scenarios }: TestSuite): Promise<Buffer> {
  async function* all(): AsyncGenerator<Case> {
    yield* cases.map(stored);
  }
  return buffer((await writeCases(format, all(), scenarios)).body);
}

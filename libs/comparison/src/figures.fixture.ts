import {
  Axis,
  type Criteria,
  DEFAULT_GATE,
  type FrozenModel,
  type Manifest,
  PiSetup,
  type ResultFigures,
  type RunFigures,
  type Variant,
} from '@pxchat/contracts';

const ID = '00000000-0000-4000-8000-000000000000';

/** One letter for each result. A capital is a review that overturns the machine's verdict. */
const MARKS: Record<string, Pick<ResultFigures, 'machineOutcome' | 'review'>> = {
  p: { machineOutcome: 'pass', review: null },
  f: { machineOutcome: 'fail', review: null },
  e: { machineOutcome: 'error', review: null },
  u: { machineOutcome: 'unscored', review: null },
  c: { machineOutcome: 'cancelled', review: null },
  o: { machineOutcome: null, review: null },
  P: { machineOutcome: 'fail', review: 'pass' },
  F: { machineOutcome: 'pass', review: 'fail' },
};

export const JUDGE: FrozenModel = {
  id: ID,
  name: 'judge',
  api: 'openai-completions',
  baseUrl: 'http://127.0.0.1/v1',
  model: 'judge-1',
  parameters: {},
  prices: null,
  concurrency: null,
};

export const CRITERIA: Criteria = {
  axes: perAxis({ definition: 'Is it good?', anchors: ['1', '2', '3', '4', '5'], examples: [] }),
  minTotal: 20,
  minScores: perAxis(1),
  languageGate: true,
  formatGate: { enabled: false, minChars: null, maxChars: null, forbiddenPatterns: [], markup: 'any' },
};

export function perAxis<T>(value: T): Record<Axis, T> {
  return Object.fromEntries(Axis.options.map((axis) => [axis, value])) as Record<Axis, T>;
}

export function variantNamed(label: string, systemPrompt = ''): Variant {
  const agent = { id: ID, name: label, version: 1, branch: null };
  return { label, agent, setup: PiSetup.parse({ systemPrompt }), signals: [], model: null };
}

/** The results of cases `c0`, `c1`, …: `'ppf'` is three cases, and `['ppf']` one case with three samples. */
export function results(
  cases: Iterable<string>,
  fields: (index: number) => Partial<ResultFigures> = () => ({}),
): ResultFigures[] {
  return [...cases].flatMap((samples, index) =>
    [...samples].map((mark, sample) => ({
      variant: 0,
      caseKey: `c${index}`,
      contentHash: `h${index}`,
      cluster: null,
      sample: sample + 1,
      isReleaseCritical: false,
      tags: [],
      machineOutcome: null,
      review: null,
      scores: null,
      agentUsd: null,
      latencyMs: null,
      ...MARKS[mark],
      ...fields(index),
    })),
  );
}

export function run(rows: ResultFigures[], manifest: Partial<Manifest> = {}): RunFigures {
  return {
    format: 'pxchat-baseline',
    formatVersion: 1,
    runId: 'run',
    suite: 'suite',
    createdAt: '2026-01-01T00:00:00Z',
    results: rows,
    manifest: {
      variants: [variantNamed('main')],
      mode: 'scenario',
      lang: 'auto',
      samples: rows.reduce((most, { sample }) => Math.max(most, sample), 1),
      grading: 'rubric',
      judge: JUDGE,
      criteriaName: 'default',
      criteria: CRITERIA,
      gate: DEFAULT_GATE,
      today: { date: '2026-01-01', timeZone: 'UTC' },
      sourceRevision: null,
      knowledgeGeneration: null,
      criticalLeftOut: [],
      baselineRunId: null,
      baselineVariant: null,
      ...manifest,
    },
  };
}

/** `marks({ p: 2, f: 1 })` is `'ppf'`. */
export function marks(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([mark, count]) => mark.repeat(count))
    .join('');
}

import { type Manifest, Refusal, type Result, type ResultSummary, say } from '@pxchat/contracts';
import { preview } from '@pxchat/runs';
import type { ResultWithCase, WholeResult } from '@pxchat/store';

export function variantIndex({ variants }: Manifest, label: string): number {
  const index = variants.findIndex((variant) => variant.label === label);
  if (index >= 0) return index;
  const labels = variants.map((variant) => variant.label).join(', ');
  throw new Refusal(
    'invalid',
    say(
      `The run has no variant "${label}". It has: ${labels}.`,
      `バリアント「${label}」はありません。このランのバリアント: ${labels}`,
    ),
  );
}

function headerOf({ variants }: Manifest, row: ResultWithCase): Omit<Result, 'case' | 'turn' | 'grade'> {
  const { id, runId, sample, outcome, machineOutcome, reviews } = row;
  const variant = variants[row.variant]?.label ?? '';
  return {
    id,
    runId,
    caseKey: row.case.caseKey,
    variant,
    sample,
    outcome,
    machineOutcome,
    review: reviews?.at(-1) ?? null,
  };
}

export function presentResult(manifest: Manifest, row: WholeResult): Result {
  return { ...headerOf(manifest, row), case: row.case, turn: row.turn, grade: row.grade };
}

const NO_DIGEST = {
  answer: null,
  error: null,
  scores: null,
  findings: [],
  agentUsd: null,
  judgeUsd: null,
  latencyMs: null,
};

export function summariseResult(manifest: Manifest, row: ResultWithCase): ResultSummary {
  const { scenarioKey, scenarioTurn, isReleaseCritical, tags, prompt } = row.case;
  return {
    ...headerOf(manifest, row),
    scenarioKey,
    scenarioTurn,
    isReleaseCritical,
    tags,
    prompt: preview(prompt),
    judgeVerdict: row.judgeVerdict,
    ...(row.digest ?? NO_DIGEST),
  };
}

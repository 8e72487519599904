import type {
  Finding,
  FrozenCase,
  Gate,
  Grade,
  Grading,
  Manifest,
  Mode,
  Outcome,
  Review,
  RunFigures,
  RunLanguage,
  RunStatus,
  Scores,
  StopReason,
  Turn,
  VariantSummary,
  Verdict,
} from '@pxchat/contracts';
import { table } from './columns';

export interface RunRow {
  id: string;
  /** Counts up over the workspace, and orders lists. */
  position: number;
  suiteId: string;
  number: number;
  status: RunStatus;
  stopReason: StopReason | null;
  waitingUntil: string | null;
  description: string | null;
  presetId: string | null;
  presetName: string | null;
  scheduleId: string | null;
  rejudgeOf: string | null;
  createdBy: string | null;
  isArchived: boolean;
  mode: Mode;
  lang: RunLanguage;
  grading: Grading;
  /** The number of graded results of each variant. */
  plannedPerVariant: number;
  concurrency: number;
  budgetUsd: number | null;
  /** What every attempt is known to have cost, whether or not its result was kept. */
  agentUsd: number;
  judgeUsd: number;
  isAgentCostKnown: boolean;
  isJudgeCostKnown: boolean;
  hasRetriedTransient: boolean;
  /** How the run first ended. A retry opens it again but leaves this as it is. */
  firstEnd: { status: RunStatus; at: string } | null;
  createdAt: string;
  startedAt: string | null;
  finishedAt: string | null;
  search: string;
  /** Set while no result can change by itself. */
  summary: { variants: VariantSummary[]; gate: Gate } | null;
  manifest: Manifest;
}
export const RunEntity = table<RunRow>('runs', ['id'], {
  id: 'text',
  position: 'integer',
  suiteId: 'text',
  number: 'integer',
  status: 'text',
  stopReason: 'json',
  waitingUntil: 'text',
  description: 'json',
  presetId: 'text',
  presetName: 'text',
  scheduleId: 'text',
  rejudgeOf: 'text',
  createdBy: 'text',
  isArchived: 'boolean',
  mode: 'text',
  lang: 'text',
  grading: 'text',
  plannedPerVariant: 'integer',
  concurrency: 'integer',
  budgetUsd: 'float',
  agentUsd: 'float',
  judgeUsd: 'float',
  isAgentCostKnown: 'boolean',
  isJudgeCostKnown: 'boolean',
  hasRetriedTransient: 'boolean',
  firstEnd: 'json',
  createdAt: 'text',
  startedAt: 'text',
  finishedAt: 'text',
  search: 'text',
  summary: 'json',
  manifest: 'json',
});

/** The baseline that a run was given as a file. */
export interface BaselineRow {
  runId: string;
  figures: RunFigures;
}
export const BaselineEntity = table<BaselineRow>('run_baselines', ['runId'], { runId: 'text', figures: 'json' });

/** A frozen case, with the parts that lists and statistics need beside it. */
export interface RunCaseRow {
  runId: string;
  position: number;
  caseId: string;
  caseKey: string;
  contentHash: string;
  cluster: string | null;
  isReleaseCritical: boolean;
  tags: string[];
  search: string;
  frozen: FrozenCase;
}
export const RunCaseEntity = table<RunCaseRow>('run_cases', ['runId', 'position'], {
  runId: 'text',
  position: 'integer',
  caseId: 'text',
  caseKey: 'text',
  contentHash: 'text',
  cluster: 'text',
  isReleaseCritical: 'boolean',
  tags: 'tags',
  search: 'text',
  frozen: 'json',
});

/** What a result needs next. */
export type Stage = 'answer' | 'judge' | 'done';

/** What lists and statistics show of an answer and its grade, so that they never load a trace. */
export interface Digest {
  answer: string | null;
  error: string | null;
  scores: Scores | null;
  findings: Finding[];
  agentUsd: number | null;
  judgeUsd: number | null;
  latencyMs: number | null;
}

/** Every result has its row from the start of the run. */
export interface ResultRow {
  runId: string;
  /** Orders the run's results, with each conversation's turns side by side. */
  seq: number;
  id: string;
  /** The `seq` of the conversation's first turn. */
  conversation: number;
  casePosition: number;
  variant: number;
  sample: number;
  /** An earlier turn that was not selected: it is asked, but neither graded nor counted. */
  isContext: boolean;
  stage: Stage;
  /** The attempt that owns the result. Later attempts have higher numbers. */
  attempt: number;
  /** The review's verdict where there is one, else the machine's outcome. Always null for context. */
  outcome: Outcome | null;
  machineOutcome: Outcome | null;
  judgeVerdict: Verdict | null;
  isTransient: boolean;
  isSpotCheck: boolean;
  /** Oldest first; null where there are none. */
  reviews: Review[] | null;
  digest: Digest | null;
}
export const ResultEntity = table<ResultRow>('results', ['runId', 'seq'], {
  runId: 'text',
  seq: 'integer',
  id: 'text',
  conversation: 'integer',
  casePosition: 'integer',
  variant: 'integer',
  sample: 'integer',
  isContext: 'boolean',
  stage: 'text',
  attempt: 'float',
  outcome: 'text',
  machineOutcome: 'text',
  judgeVerdict: 'text',
  isTransient: 'boolean',
  isSpotCheck: 'boolean',
  reviews: 'json',
  digest: 'json',
});

export interface TurnRow {
  runId: string;
  seq: number;
  turn: Turn;
}
export const TurnEntity = table<TurnRow>('result_turns', ['runId', 'seq'], {
  runId: 'text',
  seq: 'integer',
  turn: 'json',
});

export interface GradeRow {
  runId: string;
  seq: number;
  grade: Grade;
}
export const GradeEntity = table<GradeRow>('result_grades', ['runId', 'seq'], {
  runId: 'text',
  seq: 'integer',
  grade: 'json',
});

/** The part of a run's concurrency that one worker holds. */
export interface ShareRow {
  runId: string;
  workerId: string;
  slots: number;
  expiresAt: string;
}
export const ShareEntity = table<ShareRow>('run_shares', ['runId', 'workerId'], {
  runId: 'text',
  workerId: 'text',
  slots: 'integer',
  expiresAt: 'text',
});

import { z } from 'zod';
import { AnswerLanguage, Check } from './cases';
import { Id, Usd } from './common';
import { GateRules } from './gates';
import { Criteria, Grading } from './grading';
import { FrozenModel } from './models';
import { Setup, SignalDefinition } from './setups';
import { Today } from './turns';

export const Mode = z.enum(['scenario', 'isolated']);
export type Mode = z.infer<typeof Mode>;

export const RunLanguage = z.enum(['auto', 'ja', 'en']);
export type RunLanguage = z.infer<typeof RunLanguage>;

/** A case as one run sees it: in the run's language, with its scenario's target and tags folded in. */
export const FrozenCase = z
  .object({
    caseId: Id,
    caseKey: z.string(),
    prompt: z.string(),
    expected: z.string().nullable(),
    notes: z.string().nullable(),
    answerLanguage: AnswerLanguage.nullable(),
    scenarioKey: z.string().nullable(),
    scenarioTurn: z.int().nullable(),
    scenarioTarget: z.string().nullable(),
    isReleaseCritical: z.boolean(),
    tags: z.array(z.string()),
    expectedSignals: z.array(z.string()).nullable(),
    checks: z.array(Check),
  })
  .meta({ id: 'FrozenCase' });
export type FrozenCase = z.infer<typeof FrozenCase>;

export const Variant = z
  .object({
    label: z.string(),
    agent: z.object({
      id: Id,
      name: z.string(),
      version: z.int(),
      branch: z.object({ id: Id, name: z.string() }).nullable(),
    }),
    setup: Setup,
    signals: z.array(SignalDefinition).describe('The setup’s chosen signals that were active'),
    model: FrozenModel.nullable().describe('null for an external agent'),
  })
  .meta({ id: 'Variant' });
export type Variant = z.infer<typeof Variant>;

/** Everything but the cases that decides a run's results. It never changes. */
export const Manifest = z
  .object({
    variants: z.array(Variant),
    mode: Mode,
    lang: RunLanguage,
    samples: z.int(),
    grading: Grading,
    judge: FrozenModel.nullable(),
    criteriaName: z.string(),
    criteria: Criteria,
    gate: GateRules,
    today: Today,
    sourceRevision: z.string().nullable(),
    knowledgeGeneration: z.string().nullable(),
    criticalLeftOut: z.array(z.string()).describe('Active release-critical cases that the selection missed'),
    baselineRunId: z.string().nullable(),
    baselineVariant: z.string().nullable().describe('Set where one of the run’s own variants is the baseline'),
  })
  .meta({ id: 'Manifest' });
export type Manifest = z.infer<typeof Manifest>;

export const Cost = z
  .object({ agentUsd: Usd.nullable(), judgeUsd: Usd.nullable() })
  .meta({ id: 'Cost', description: 'null is unknown, never zero' });
export type Cost = z.infer<typeof Cost>;

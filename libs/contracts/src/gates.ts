import { z } from 'zod';
import { MessageSchema, Rate } from './common';

export const GateRules = z
  .strictObject({
    minPassRate: Rate,
    requireCritical: z.boolean().describe('Every release-critical case in the run passes every sample'),
    maxDrop: Rate.nullable().describe('The largest fall of the pass rate below the baseline’s'),
    notSignificantlyWorse: z.boolean(),
    maxRegressions: z.int().nonnegative().nullable(),
  })
  .meta({ id: 'GateRules' });
export type GateRules = z.infer<typeof GateRules>;

/** The rules that a suite, preset or run changes; the others are inherited, in that order. */
export const GateOverrides = GateRules.partial();
export type GateOverrides = z.infer<typeof GateOverrides>;

export const DEFAULT_GATE: GateRules = {
  minPassRate: 0.9,
  requireCritical: true,
  maxDrop: 0.03,
  notSignificantlyWorse: true,
  maxRegressions: null,
};

export const GateVerdict = z.enum(['pass', 'fail', 'inconclusive']);
export type GateVerdict = z.infer<typeof GateVerdict>;

export const GateCondition = z
  .object({
    name: z.enum(['passRate', 'critical', 'complete', 'baseline', 'drop', 'significance', 'regressions']),
    variant: z.string().nullable(),
    verdict: GateVerdict,
    message: MessageSchema,
  })
  .meta({ id: 'GateCondition' });
export type GateCondition = z.infer<typeof GateCondition>;

export const Gate = z
  .object({
    verdict: GateVerdict,
    reasons: z.array(z.string()).describe('Why, in English; `conditions` has both languages'),
    conditions: z.array(GateCondition),
    baseline: z
      .array(
        z.object({
          runId: z.string(),
          variant: z.string(),
          baselineVariant: z.string(),
          pairs: z.int(),
          passRate: z.number(),
          passRateDelta: z.number(),
          pValue: z.number(),
          regressions: z.int(),
        }),
      )
      .describe('The baseline figures that each variant was held against'),
  })
  .meta({ id: 'Gate' });
export type Gate = z.infer<typeof Gate>;

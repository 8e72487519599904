import { z } from 'zod';
import { Id, Interval, Name, Slug, Time } from './common';
import { GateOverrides, GateVerdict } from './gates';

const SuiteFields = z.strictObject({ name: Name, description: z.string().max(1024).nullable(), gate: GateOverrides });

export const NewSuite = SuiteFields.partial().extend({ slug: Slug });
export type NewSuite = z.infer<typeof NewSuite>;

export const SuiteEdit = SuiteFields.partial();
export type SuiteEdit = z.infer<typeof SuiteEdit>;

export const Suite = z
  .object({
    id: Id,
    slug: z.string(),
    ...SuiteFields.shape,
    baselineRunId: Id.nullable(),
    cases: z.int(),
    activeCases: z.int(),
    createdAt: Time,
  })
  .meta({ id: 'Suite' });
export type Suite = z.infer<typeof Suite>;

export const TrendPoint = z
  .object({
    runId: Id,
    number: z.int(),
    createdAt: Time,
    preset: z.string().nullable(),
    variant: z.string(),
    usesOfflineModel: z.boolean(),
    passRate: z.number(),
    interval: Interval,
    gate: GateVerdict,
  })
  .meta({ id: 'TrendPoint' });
export type TrendPoint = z.infer<typeof TrendPoint>;

export const PinBaseline = z.strictObject({
  scope: z.enum(['suite', 'preset']).optional().describe('The run’s preset if it has one, else its suite'),
});
export type PinBaseline = z.infer<typeof PinBaseline>;

import { z } from 'zod';
import { Usd } from './common';
import { Tokens } from './models';

export const TraceStep = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('reasoning'), text: z.string() }),
    z.object({ type: z.literal('text'), text: z.string() }),
    z.object({
      type: z.literal('tool'),
      name: z.string(),
      arguments: z.unknown(),
      result: z.string(),
      isError: z.boolean(),
      ms: z.number(),
    }),
  ])
  .meta({ id: 'TraceStep' });
export type TraceStep = z.infer<typeof TraceStep>;

/** A passage or file that the agent was shown. */
export const Citation = z.object({ source: z.string(), text: z.string() }).meta({ id: 'Citation' });
export type Citation = z.infer<typeof Citation>;

export const SentSignal = z
  .object({ id: z.string(), name: z.string(), payload: z.unknown().optional() })
  .meta({ id: 'SentSignal' });
export type SentSignal = z.infer<typeof SentSignal>;

/** Why a call gave nothing usable. A transient failure earns one more try before the gate. */
export const Failure = z.object({ message: z.string(), transient: z.boolean() }).meta({ id: 'Failure' });
export type Failure = z.infer<typeof Failure>;

/** `totalMs` is the time the agent worked: waiting for a slot or a retry is not part of it. */
export const Timing = z
  .object({
    totalMs: z.number(),
    modelMs: z.number(),
    toolMs: z.number(),
    queryMs: z.number(),
    queryCount: z.int(),
  })
  .meta({ id: 'Timing' });
export type Timing = z.infer<typeof Timing>;

/** One reply of an agent. Exactly one of `answer` (the public text) and `failure` is set. */
export const Turn = z
  .object({
    answer: z.string().nullable(),
    failure: Failure.nullable(),
    trace: z.array(TraceStep),
    citations: z.array(Citation),
    signals: z.array(SentSignal),
    tokens: Tokens.nullable(),
    costUsd: Usd.nullable().describe('null when a price or the usage is unknown'),
    timing: Timing,
  })
  .meta({ id: 'Turn' });
export type Turn = z.infer<typeof Turn>;

export function emptyTurn(): Turn {
  return {
    answer: null,
    failure: null,
    trace: [],
    citations: [],
    signals: [],
    tokens: null,
    costUsd: null,
    timing: { totalMs: 0, modelMs: 0, toolMs: 0, queryMs: 0, queryCount: 0 },
  };
}

/** An earlier question of a conversation, with the agent's public answer. */
export interface Exchange {
  prompt: string;
  answer: string;
}

/** The date that agent and judge are told, frozen with the run. */
export const Today = z.object({ date: z.iso.date(), timeZone: z.string() });
export type Today = z.infer<typeof Today>;

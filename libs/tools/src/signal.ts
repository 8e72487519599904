import { randomUUID } from 'node:crypto';
import type { SignalDefinition } from '@pxchat/contracts';
import { z } from 'zod';
import { defineTool } from './define-tool';
import type { Tool } from './tool';

const MAX_PAYLOAD_CHARS = 16_000;

export function signalTool(signals: SignalDefinition[]): Tool {
  return defineTool({
    name: 'signal',
    description: 'Sends a signal to the page or app that shows this chat. The user does not see it as text.',
    guidance: [
      'Send each of these signals with the signal tool only when its description applies, and at most once a turn:',
      ...signals.map(({ name, description }) => `- ${name}: ${description}`),
    ].join('\n'),
    input: z.object({
      name: z.enum(signals.map(({ name }) => name)),
      payload: z
        .looseObject({})
        .refine((payload) => JSON.stringify(payload).length <= MAX_PAYLOAD_CHARS, {
          error: `A payload holds at most ${MAX_PAYLOAD_CHARS} characters of JSON`,
        })
        .optional()
        .describe('The data that the signal’s description asks for'),
    }),
    run: (signal) => ({ text: `Signal sent: ${signal.name}`, signal: { id: randomUUID(), ...signal } }),
  });
}

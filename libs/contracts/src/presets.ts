import { z } from 'zod';
import { Id, Name, Time } from './common';
import { RunSettings } from './runs';

export const NewPreset = z.strictObject({ name: Name, settings: RunSettings.default({}) });
export type NewPreset = z.infer<typeof NewPreset>;

export const PresetEdit = z
  .strictObject({ name: Name, settings: RunSettings.describe('Replaces the saved settings') })
  .partial();
export type PresetEdit = z.infer<typeof PresetEdit>;

export const Preset = z
  .object({
    id: Id,
    suite: z.string(),
    name: z.string(),
    settings: RunSettings,
    baselineRunId: Id.nullable(),
    updatedAt: Time,
  })
  .meta({ id: 'Preset' });
export type Preset = z.infer<typeof Preset>;

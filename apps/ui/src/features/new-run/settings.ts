import { DEFAULT_RUN, type Preset, type Run, type RunRequest, type RunSettings } from '@pxchat/contracts';
import { api, read } from '../../shared';

/** Run settings with a value wherever the form shows one. */
export type Settings = RunSettings &
  Required<Pick<RunSettings, 'selection' | 'variants' | 'mode' | 'lang' | 'samples' | 'grading' | 'gate'>>;

export function filled(settings: RunSettings = {}): Settings {
  const { concurrency, strictCoverage, ...shown } = DEFAULT_RUN;
  return { ...shown, gate: {}, ...settings };
}

function keepsAll<Fields extends object>(saved: Fields, now: Fields): boolean {
  return (Object.keys(saved) as (keyof Fields)[]).every((key) => now[key] !== undefined);
}

/**
 * A request can override what its preset says but not take it away. So where the form has dropped something,
 * such as the cap, the run goes without the preset and keeps only its baseline.
 */
export function requestFor(values: RunRequest, preset: Preset | undefined): RunRequest {
  if (!preset) return values;
  const { settings, name, baselineRunId } = preset;
  const isOverride = keepsAll(settings, values) && keepsAll(settings.gate ?? {}, values.gate ?? {});
  return isOverride ? { ...values, preset: name } : { ...values, baseline: baselineRunId ?? undefined };
}

export function startRun(slug: string, body: RunRequest): Promise<Run> {
  return read(api.POST('/api/suites/{slug}/runs', { params: { path: { slug } }, body }));
}

export function createPreset(slug: string, name: string, settings: RunSettings): Promise<Preset> {
  return read(api.POST('/api/suites/{slug}/presets', { params: { path: { slug } }, body: { name, settings } }));
}

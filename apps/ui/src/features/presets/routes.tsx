import type { RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [
  page('/evals/presets', async () => (await import('./PresetsPage')).PresetsPage),
  page('/evals/presets/:suiteSlug/new', async () => (await import('./PresetPage')).PresetPage),
  page('/evals/presets/:suiteSlug/:presetId', async () => (await import('./PresetPage')).PresetPage),
];

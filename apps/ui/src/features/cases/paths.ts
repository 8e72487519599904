import { suitePath } from '../../shared';

export function scenarioPath(slug: string, scenarioKey: string): string {
  return suitePath(slug, `scenarios/edit?key=${encodeURIComponent(scenarioKey)}`);
}

export function nextTurnPath(slug: string, scenarioKey: string): string {
  return suitePath(slug, `cases/new?scenarioKey=${encodeURIComponent(scenarioKey)}`);
}

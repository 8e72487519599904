import { useLocation } from 'react-router';
import { suitePath, useCan, useCurrentSuite } from '../shared';
import { useText } from './texts';

export interface Destination {
  label: string;
  to: string;
  isCurrent: boolean;
}

export function useNavigation(): { work: Destination[]; settings: Destination[]; help: Destination } {
  const t = useText();
  const { pathname } = useLocation();
  const { suite } = useCurrentSuite();
  const isAdmin = useCan('admin');
  const place = (label: string, to: string, pattern = new RegExp(`^${to}`)): Destination => ({
    label,
    to,
    isCurrent: pattern.test(pathname),
  });
  const inSuite = (rest: string): string => (suite ? suitePath(suite.slug, rest) : '/evals/suites');
  return {
    work: [
      place(t('overview'), '/evals', /^\/evals\/?$/),
      place(t('cases'), inSuite('cases'), /^\/evals\/(import|suites\/[^/]+\/(?!runs\/new))/),
      place(t('newRun'), inSuite('runs/new'), /^\/evals\/suites\/[^/]+\/runs\/new/),
      place(t('presets'), '/evals/presets'),
      place(t('runs'), '/evals/runs'),
    ],
    settings: [
      place(t('suites'), '/evals/suites', /^\/evals\/suites\/?$/),
      place(t('promptSets'), '/evals/prompt-sets'),
      place(t('criteria'), '/evals/criteria'),
      place(t('agents'), '/evals/agents'),
      place(t('signals'), '/evals/signals'),
      place(t('dataSources'), '/evals/data-sources'),
      place(t('models'), '/internals/models'),
      place(t('people'), '/evals/people'),
      ...(isAdmin ? [place(t('webhooks'), '/evals/webhooks')] : []),
      place(t('workspace'), '/evals/workspace'),
    ],
    help: place(t('help'), '/evals/help'),
  };
}

import { DEMO, OFFLINE, type Run, type Suite } from '@pxchat/contracts';
import { useQuery } from '@tanstack/react-query';
import { api, read, useModels, usePresets, useSuites } from '../../shared';

/** How far a team has come, read from what the workspace holds, so that it is true for everyone and for the CLI. */
export interface Progress {
  hasDemo: boolean;
  hasModel: boolean;
  /** A real model judges by default. The team's agent may be a service that needs no chat model here. */
  hasJudge: boolean;
  /** The team's own suite with active cases, or else any of its own. */
  suite: Suite | undefined;
  run: Run | undefined;
  hasBaseline: boolean;
}

export function useProgress(): Progress | undefined {
  const { data: models } = useModels();
  const { data: suites } = useSuites();
  const { data: presets } = usePresets();
  const own = suites?.filter(({ slug }) => slug !== DEMO) ?? [];
  const suite = own.find(({ activeCases }) => activeCases > 0) ?? own[0];
  const query = { suite: suite?.slug, status: 'completed', limit: 1 } as const;
  const runs = useQuery({
    queryKey: ['first-run', query],
    queryFn: () => read(api.GET('/api/runs', { params: { query } })),
    enabled: suite !== undefined,
  });
  if (!models || !suites || !presets || runs.isLoading) return undefined;
  const real = models.filter((model) => model.api !== OFFLINE);
  return {
    hasDemo: own.length < suites.length,
    hasModel: real.length > 0,
    hasJudge: real.some(({ defaultFor }) => defaultFor.some((role) => role.endsWith('judge'))),
    suite,
    run: runs.data?.items.find(({ usesOfflineModel }) => !usesOfflineModel),
    hasBaseline: [...own, ...presets.filter((preset) => preset.suite !== DEMO)].some(
      ({ baselineRunId }) => baselineRunId,
    ),
  };
}

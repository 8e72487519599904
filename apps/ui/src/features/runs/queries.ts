import type { paths } from '@pxchat/client';
import {
  ACTIVE_STATUSES,
  type Counts,
  type Manifest,
  type Page,
  type ResultDetail,
  type ResultSummary,
  type Run,
  type TrendPoint,
} from '@pxchat/contracts';
import { keepPreviousData, useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import { useOutletContext } from 'react-router';
import { api, read, usePresets, useSuites } from '../../shared';

export type ResultFilter = NonNullable<paths['/api/runs/{id}/results']['get']['parameters']['query']>;

/** Queries under this key follow a run that is going. */
export const LIVE = 'results';

export function isActive({ status }: Run): boolean {
  return ACTIVE_STATUSES.includes(status);
}

export function finishedOf({ passed, failed, errored, unscored, cancelled }: Counts): number {
  return passed + failed + errored + unscored + cancelled;
}

export function isReviewable({ outcome }: ResultDetail): boolean {
  return outcome !== null && outcome !== 'cancelled';
}

/** The run of the page that a tab is in. */
export function useRun(): Run {
  return useOutletContext<Run>();
}

export function runQuery(id: string): UseQueryOptions<Run> {
  return { queryKey: ['run', id], queryFn: () => read(api.GET('/api/runs/{id}', { params: { path: { id } } })) };
}

export function useManifest(id: string): UseQueryResult<Manifest> {
  return useQuery({
    queryKey: ['manifest', id],
    queryFn: () => read(api.GET('/api/runs/{id}/manifest', { params: { path: { id } } })),
    staleTime: 'static',
  });
}

export function resultsQuery(id: string, query: ResultFilter): UseQueryOptions<Page<ResultSummary>> {
  return {
    queryKey: [LIVE, id, query],
    queryFn: () => read(api.GET('/api/runs/{id}/results', { params: { path: { id }, query } })),
  };
}

/** The last page stays in sight while the next loads. */
export function useResults(id: string, query: ResultFilter): UseQueryResult<Page<ResultSummary>> {
  return useQuery({ ...resultsQuery(id, query), placeholderData: keepPreviousData });
}

export function resultQuery(id: string): UseQueryOptions<ResultDetail> {
  return {
    queryKey: [LIVE, 'one', id],
    queryFn: () => read(api.GET('/api/results/{id}', { params: { path: { id } } })),
  };
}

export function useTrend(slug: string): UseQueryResult<TrendPoint[]> {
  return useQuery({
    queryKey: ['trend', slug],
    queryFn: () => read(api.GET('/api/suites/{slug}/trend', { params: { path: { slug } } })),
  });
}

export interface Bases {
  /** The run that it was gated against, else the one that is pinned now. */
  baselineId: string | undefined;
  /** The last completed run of the same preset before it, among those of the trend. */
  previousId: string | undefined;
  trend: TrendPoint[];
}

/** What a run can be compared with, found without comparing, which reads every result. Undefined while it loads. */
export function useBases(run: Run): Bases | undefined {
  const manifest = useManifest(run.id).data;
  const suites = useSuites().data;
  const presets = usePresets().data;
  const trend = useTrend(run.suite).data;
  if (!manifest || !suites || !presets || !trend) return undefined;
  const baselineId = [
    ...run.gate.baseline.map(({ runId }) => runId),
    manifest.baselineRunId,
    presets.find(({ suite, name }) => suite === run.suite && name === run.preset)?.baselineRunId,
    suites.find(({ slug }) => slug === run.suite)?.baselineRunId,
  ].find((id) => id && id !== run.id);
  const previous = trend.findLast(({ number, preset }) => number < run.number && preset === run.preset);
  return { baselineId: baselineId ?? undefined, previousId: previous?.runId, trend };
}

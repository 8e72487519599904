import type { Case, CaseFacets, CaseFilter, NewCase, Page } from '@pxchat/contracts';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, read } from '../../shared';

export interface Paging {
  limit: number;
  cursor?: string;
}

export function fetchCases(
  slug: string,
  { isReleaseCritical, ...filter }: CaseFilter,
  paging: Paging,
  signal?: AbortSignal,
): Promise<Page<Case>> {
  const flag = isReleaseCritical === undefined ? undefined : (`${isReleaseCritical}` as const);
  const query = { ...filter, ...paging, isReleaseCritical: flag };
  return read(api.GET('/api/suites/{slug}/cases', { params: { path: { slug }, query }, signal }));
}

/** The last page stays on screen while the next one loads. */
export function useCases(slug: string, filter: CaseFilter, paging: Paging): UseQueryResult<Page<Case>> {
  return useQuery({
    queryKey: ['cases', slug, filter, paging],
    queryFn: ({ signal }) => fetchCases(slug, filter, paging, signal),
    placeholderData: keepPreviousData,
  });
}

export function fetchCase(slug: string, caseKey: string): Promise<Case> {
  return read(api.GET('/api/suites/{slug}/cases/{caseKey}', { params: { path: { slug, caseKey } } }));
}

/** The values that the suite's cases use for a field, commonest first. */
export function useFacets(slug: string): (field: keyof CaseFacets) => string[] {
  const { data } = useQuery({
    queryKey: ['facets', slug],
    queryFn: () => read(api.GET('/api/suites/{slug}/facets', { params: { path: { slug } } })),
  });
  return (field) => data?.[field].map(({ value }) => value) ?? [];
}

export function createCase(slug: string, body: NewCase): Promise<Case> {
  return read(api.POST('/api/suites/{slug}/cases', { params: { path: { slug } }, body }));
}

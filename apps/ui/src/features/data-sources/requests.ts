import { type ApiClient, createClient } from '@pxchat/client';
import type { Generation, IndexRequest, KnowledgeStatus, SourcesStatus, SourceTree } from '@pxchat/contracts';
import { keepPreviousData, useQuery, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import { read, useAction } from '../../shared';

const TOKEN_KEY = 'pxchat.dataSourcesToken';
const POLL_MS = 1000;

/** The admin token lives in this tab's sessionStorage and nowhere else. */
export const adminToken = {
  get: (): string | undefined => sessionStorage.getItem(TOKEN_KEY) ?? undefined,
  keep: (token: string): void => sessionStorage.setItem(TOKEN_KEY, token),
  forget: (): void => sessionStorage.removeItem(TOKEN_KEY),
};

/** A client of its own, so that the token goes with no other request. Without one, the session's cookie is used. */
export function sourcesApi(token = adminToken.get()): ApiClient {
  return createClient({ baseUrl: location.origin, token });
}

export function useSources(): UseQueryResult<SourcesStatus> {
  return useQuery({
    queryKey: ['data-sources'],
    queryFn: () => read(sourcesApi().GET('/api/data-sources')),
    refetchInterval: ({ state }) => state.data?.revisions.some(({ isPinned }) => isPinned) && 3 * POLL_MS,
  });
}

export function useFolder(revision: string, path: string): UseQueryResult<SourceTree> {
  return useQuery({
    queryKey: ['data-sources', 'tree', revision, path],
    queryFn: () => read(sourcesApi().GET('/api/data-sources/tree', { params: { query: { revision, path } } })),
    staleTime: 'static',
    placeholderData: keepPreviousData,
  });
}

/** The folders at the top of the active revision, for choosing among. */
export function useTopFolders(): string[] {
  const { data } = useQuery({
    queryKey: ['data-sources', 'top'],
    queryFn: () => read(sourcesApi().GET('/api/data-sources/tree')),
  });
  return data?.entries.filter(({ type }) => type === 'folder').map(({ path }) => path) ?? [];
}

export function useKnowledge(): UseQueryResult<KnowledgeStatus> {
  return useQuery({
    queryKey: ['data-sources', 'knowledge'],
    queryFn: () => read(sourcesApi().GET('/api/data-sources/knowledge')),
    refetchInterval: ({ state }) => state.data?.generations[0]?.status === 'running' && POLL_MS,
  });
}

export function useIndexing(): UseMutationResult<Generation, Error, IndexRequest> {
  return useAction((body: IndexRequest) =>
    read(sourcesApi().POST('/api/data-sources/knowledge/generations', { body })),
  );
}

import { ApiError, createClient } from '@pxchat/client';
import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';

const RECONNECT_MS = 1500;

export const api = createClient({ baseUrl: location.origin });

export function isUnauthenticated(error: unknown): boolean {
  return error instanceof ApiError && error.body.status === 401;
}

/** `fetch` rejects with a TypeError when no reply came at all. */
export function isUnreachable(error: unknown): boolean {
  return error instanceof TypeError;
}

let isLost = false;
const watchers = new Set<() => void>();

function setLost(value: boolean): void {
  isLost = value;
  for (const notify of watchers) notify();
}

/** Waits for the server to come back, then refreshes whatever is on screen. */
async function reconnect(): Promise<void> {
  if (isLost) return;
  setLost(true);
  do await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  while (!(await api.GET('/api/health').catch(() => false)));
  setLost(false);
  await queryClient.invalidateQueries();
}

export function useConnectionLost(): boolean {
  return useSyncExternalStore(subscribe, () => isLost);
}

function subscribe(notify: () => void): () => void {
  watchers.add(notify);
  return () => watchers.delete(notify);
}

export const IDENTITY_KEY = ['identity'];

/** Starts whatever a failed call needs: waiting for the server, or signing in again. */
export function noticeFailure(error: unknown): void {
  if (isUnreachable(error)) void reconnect();
  const identity = queryClient.getQueryState(IDENTITY_KEY);
  if (isUnauthenticated(error) && identity?.status === 'success') {
    void queryClient.refetchQueries({ queryKey: IDENTITY_KEY }, { cancelRefetch: false });
  }
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeFailure }),
  mutationCache: new MutationCache({ onError: noticeFailure }),
  // A server on this machine answers even when the browser thinks it is offline.
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, staleTime: 2000 },
    mutations: { networkMode: 'always' },
  },
});

import { useDocumentVisibility, useThrottledCallback } from '@mantine/hooks';
import { watchRun } from '@pxchat/client';
import type { Run } from '@pxchat/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef } from 'react';
import { api, noticeFailure, queryClient } from '../../../shared/api';
import { isActive, LIVE, runQuery } from '../queries';

const REFRESH_MS = 1500;
const RETRY_MS = 1000;
const PAUSED_POLL_MS = 3000;

async function follow(id: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      for await (const run of watchRun(api, id, signal)) queryClient.setQueryData(runQuery(id).queryKey, run);
    } catch (error) {
      if (!signal.aborted) noticeFailure(error);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** A run that keeps itself, and the lists of its results, up to date. */
export function useLiveRun(id: string): UseQueryResult<Run> {
  const query = useQuery({
    ...runQuery(id),
    // The stream ends at a pause, but calls in flight still land, and someone else may resume.
    refetchInterval: ({ state }) => state.data?.status === 'paused' && PAUSED_POLL_MS,
  });
  const run = query.data;

  // A browser allows six connections to one server, so tabs in the background give theirs up.
  const isFollowed = useDocumentVisibility() === 'visible' && run !== undefined && isActive(run);
  useEffect(() => {
    if (!isFollowed) return;
    const stop = new AbortController();
    void follow(id, stop.signal);
    return () => stop.abort();
  }, [id, isFollowed]);

  const refreshLists = useThrottledCallback(
    () => void queryClient.invalidateQueries({ queryKey: [LIVE] }, { cancelRefetch: false }),
    REFRESH_MS,
  );
  const seen = useRef(run);
  const refresh = useEffectEvent(() => {
    const before = seen.current;
    seen.current = run;
    if (!run || before?.id !== run.id) return;
    if (run.status !== before.status) void queryClient.invalidateQueries();
    else if (run.counts !== before.counts) refreshLists();
  });
  useEffect(() => refresh(), [run]);

  return query;
}

import { useLocalStorage } from '@mantine/hooks';
import { read } from '@pxchat/client';
import type { Agent, CriteriaSet, ModelProfile, Preset, Signal, Suite } from '@pxchat/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useParams, useSearchParams } from 'react-router';
import { api } from './api';

export function useSuites(): UseQueryResult<Suite[]> {
  return useQuery({ queryKey: ['suites'], queryFn: () => read(api.GET('/api/suites')) });
}

export function usePresets(): UseQueryResult<Preset[]> {
  return useQuery({ queryKey: ['presets'], queryFn: () => read(api.GET('/api/presets')) });
}

export function useModels(): UseQueryResult<ModelProfile[]> {
  return useQuery({ queryKey: ['models'], queryFn: () => read(api.GET('/api/models')) });
}

export function useCriteriaSets(): UseQueryResult<CriteriaSet[]> {
  return useQuery({ queryKey: ['criteria'], queryFn: () => read(api.GET('/api/criteria')) });
}

export function useAgents(): UseQueryResult<Agent[]> {
  return useQuery({ queryKey: ['agents'], queryFn: () => read(api.GET('/api/agents')) });
}

export function useSignals(): UseQueryResult<Signal[]> {
  return useQuery({ queryKey: ['signals'], queryFn: () => read(api.GET('/api/signals')) });
}

/** The suite in the address (`:suiteSlug` or `?suite=`), else the one last seen there, else the newest. */
export function useCurrentSuite(): { suite: Suite | undefined } {
  const { data: suites = [] } = useSuites();
  const [params] = useSearchParams();
  const named = useParams().suiteSlug ?? params.get('suite');
  const [last, setLast] = useLocalStorage({ key: 'pxchat.suite', defaultValue: '', getInitialValueInEffect: false });
  useEffect(() => {
    if (named) setLast(named);
  }, [named, setLast]);
  const newest = suites.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt))[0];
  return { suite: suites.find(({ slug }) => slug === (named ?? last)) ?? newest };
}

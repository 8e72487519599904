import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';

/** A route whose code is fetched when it is first visited. */
export function page(path: string, load: () => Promise<ComponentType>, children?: RouteObject[]): RouteObject {
  return { path, lazy: { Component: load }, children };
}

export function suitePath(slug: string, rest: string): string {
  return `/evals/suites/${encodeURIComponent(slug)}/${rest}`;
}

export function casePath(slug: string, caseKey: string): string {
  return suitePath(slug, `cases/edit?${new URLSearchParams({ key: caseKey }).toString()}`);
}

export function runPath(id: string, rest?: string): string {
  return rest ? `/evals/runs/${id}/${rest}` : `/evals/runs/${id}`;
}

import { page } from '../../shared';

export const routes = [
  page('/evals/runs', async () => (await import('./list/RunListPage')).RunListPage),
  page('/evals/runs/:runId', async () => (await import('./run/RunPage')).RunPage, [
    { index: true, lazy: { Component: async () => (await import('./summary/SummaryTab')).SummaryTab } },
    page('results', async () => (await import('./results/ResultsTab')).ResultsTab),
    page('matrix', async () => (await import('./results/MatrixTab')).MatrixTab),
    page('compare', async () => (await import('./compare/CompareTab')).CompareTab),
    page('review', async () => (await import('./review/ReviewTab')).ReviewTab),
    page('details', async () => (await import('./details/DetailsTab')).DetailsTab),
  ]),
];

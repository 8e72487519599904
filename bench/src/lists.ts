import { readFileSync } from 'node:fs';
import type { Run } from '@pxchat/contracts';
import { type Rest, startBrowser, type Tab } from '@pxchat/testing';
import { writeCases } from './case-file';
import { medianOf, timeMs } from './measure';
import { ms, ratio, startTable } from './report';
import { Workspace } from './workspace';

type Times = Map<string, number>;

const REQUESTS = 21;
const PAGE_LOADS = 5;

/** Runs a suite of made-up cases. With `copies`, the run is then re-judged that often, which stores it again. */
async function fill(
  api: Rest,
  scratch: string,
  suite: string,
  cases: number,
  samples: number,
  copies = 0,
): Promise<Run> {
  await api.post(`/suites/${suite}/imports?fileName=cases.csv`, readFileSync(writeCases(scratch, cases)));
  const run = await api.run(suite, { samples, concurrency: 32 }, Infinity);
  for (let copy = 0; copy < copies; copy++) {
    await api.stopped((await api.post<Run>(`/runs/${run.id}/rejudge`, { grading: 'match' })).id, Infinity);
  }
  return run;
}

async function timeRequests(api: Rest, { id, suite }: Run): Promise<Times> {
  const [result] = await api.results(id, 'outcome=fail');
  const paths = {
    Runs: '/runs?limit=10',
    'A run': `/runs/${id}`,
    'Its results': `/runs/${id}/results`,
    'Its failures': `/runs/${id}/results?outcome=fail`,
    'Its exception queue': `/runs/${id}/results?queue=exceptions`,
    'Its results with a tag': `/runs/${id}/results?tag=tag-3`,
    'Its results with a word': `/runs/${id}/results?q=bad`,
    'Its results of one case': `/runs/${id}/results?caseKey=${result?.caseKey}`,
    'Its failure summary': `/runs/${id}/failures`,
    'A result': `/results/${result?.id}`,
    'A case’s history': `/suites/${suite}/cases/${result?.caseKey}/history`,
    Trend: `/suites/${suite}/trend`,
    Cases: `/suites/${suite}/cases`,
    'Cases with a tag': `/suites/${suite}/cases?tags=tag-3`,
    'Cases with a word': `/suites/${suite}/cases?q=bad`,
  };
  const times: Times = new Map();
  for (const [name, path] of Object.entries(paths)) {
    times.set(name, await medianOf(REQUESTS, () => timeMs(() => api.get(path))));
  }
  return times;
}

async function timePages(tab: Tab, { id, suite }: Run): Promise<Times> {
  const paths = {
    'Case library': `/evals/suites/${suite}/cases`,
    'Case library, searched': `/evals/suites/${suite}/cases?q=bad`,
    'Run page': `/evals/runs/${id}`,
    'Its results': `/evals/runs/${id}/results`,
    'Its results, searched': `/evals/runs/${id}/results?q=bad`,
    'Its review queue': `/evals/runs/${id}/review`,
  };
  const times: Times = new Map();
  for (const [name, path] of Object.entries(paths)) {
    times.set(name, await medianOf(PAGE_LOADS, () => timeMs(() => tab.page.goto(path).then(() => tab.settled()))));
  }
  return times;
}

function print(title: string, heads: [string, string], small: Times, large: Times): void {
  const row = startTable(title, ['Read', ...heads, 'Ratio']);
  for (const [name, time] of small) {
    const other = large.get(name) ?? NaN;
    row(name, ms(time), ms(other), ratio(other / time));
  }
}

/** Lists and pages in a small workspace, and again once it holds a million results. */
export function lists(): Promise<void> {
  return Workspace.use(async (workspace, scratch) => {
    const api = await workspace.serve();
    const browser = await startBrowser();
    try {
      const tab = await browser.open(api, '/evals/help');
      const small = await fill(api, scratch, 'small', 100, 1, 9);
      const before = { requests: await timeRequests(api, small), pages: await timePages(tab, small) };
      const large = await fill(api, scratch, 'large', 50_000, 2, 9);
      const stored = ['1,000 stored results', '1,001,000 stored results'] as [string, string];
      const sizes = ['100 cases and results', '50,000 cases, 100,000 results'] as [string, string];
      print('REST: the same run as the store grows', stored, before.requests, await timeRequests(api, small));
      print('REST: a larger suite and run', sizes, before.requests, await timeRequests(api, large));
      print('Pages in Chromium, until nothing is loading', sizes, before.pages, await timePages(tab, large));
    } finally {
      await browser.close();
    }
  });
}

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Generation, Run } from '@pxchat/contracts';
import { type Rest, until, zipOf } from '@pxchat/testing';
import { range } from 'es-toolkit';
import { writeCases } from './case-file';
import { timeMs } from './measure';
import { Prose } from './prose';
import { count, ms, ratio, startTable } from './report';
import { Workspace } from './workspace';

const SIZES = [5000, 50_000] as const;
const CASES_PER_FILE = 25;
const KNOWLEDGE = '/data-sources/knowledge';

/** A feature's name, its request and its command line. */
type Feature = [name: string, request: () => Promise<unknown>, line: string];

function writeWiki(folder: string, name: string, files: number): string {
  const prose = new Prose(files + name.length);
  const page = (n: number): string => range(20).reduce((text) => `${text}${prose.sentence(n, 15)}\n`, '');
  const path = join(folder, `${name}-${files}.zip`);
  writeFileSync(path, zipOf(Object.fromEntries(range(files).map((n) => [`${n}.md`, page(n)]))));
  return path;
}

/** Later features use what earlier ones made, so each is timed before the next is described. */
async function* featuresAt(api: Rest, scratch: string, size: number): AsyncGenerator<Feature> {
  const file = writeCases(scratch, size);
  const importInto = (suite: string, name: string, bytes: Uint8Array): Promise<unknown> =>
    api.post(`/suites/${suite}/imports?fileName=${name}`, bytes);
  yield ['Import CSV', () => importInto('a', 'cases.csv', readFileSync(file)), `import --suite b --file ${file}`];
  yield ['Import it again', () => importInto('a', 'cases.csv', readFileSync(file)), `import --suite b --file ${file}`];
  const book = join(scratch, 'cases.xlsx');
  yield ['Export cases as xlsx', () => api.get('/suites/a/export?format=xlsx'), `cases export --suite a --out ${book}`];
  yield ['Import xlsx', () => importInto('c', 'cases.xlsx', readFileSync(book)), `import --suite d --file ${book}`];
  const everyCase = { selection: { by: 'filter' }, addTags: ['edited'] };
  yield [
    'Tag every case',
    () => api.post('/suites/c/bulk-edits', everyCase),
    'cases bulk-edit --suite d --all --add-tag edited',
  ];

  const first = await api.run('a', { concurrency: 32 }, Infinity);
  let second = first;
  const rejudge = async (): Promise<void> => {
    second = await api.stopped((await api.post<Run>(`/runs/${first.id}/rejudge`, { concurrency: 32 })).id, Infinity);
  };
  yield ['Re-judge', rejudge, `runs rejudge ${first.id} --concurrency 32`];
  yield [
    'Compare',
    () => api.post('/comparisons', { base: first.id, candidate: second.id }),
    `compare ${first.id} ${second.id}`,
  ];
  for (const format of ['jsonl', 'csv', 'xlsx', 'junit', 'html', 'baseline']) {
    const line = `export ${first.id} --format ${format} --out ${join(scratch, 'export')}`;
    yield [`Export results as ${format}`, () => api.get(`/runs/${first.id}/export?format=${format}`), line];
  }
  const [one, other] = await api.results(first.id, 'queue=exceptions');
  yield [
    'Review a result',
    () => api.post(`/results/${one?.id}/reviews`, { verdict: 'pass' }),
    `reviews add ${other?.id} pass`,
  ];

  await api.ok('PUT', '/data-sources/writes', { enabled: true });
  const [wiki, faq] = ['wiki', 'faq'].map((name) => writeWiki(scratch, name, size / CASES_PER_FILE)) as [
    string,
    string,
  ];
  const upload = (): Promise<unknown> => api.post('/data-sources/revisions?into=wiki', readFileSync(wiki));
  yield [`Upload a ZIP (a file for every ${CASES_PER_FILE} cases)`, upload, `sources import ${faq} --into faq`];
  const index = async (folder: string): Promise<void> => {
    const { id } = await api.post<Generation>(`${KNOWLEDGE}/generations`, { folder });
    await until(async () => (await api.get<Generation>(`${KNOWLEDGE}/generations/${id}`)).status === 'completed');
  };
  yield ['Index it (REST also starts the embedded Postgres)', () => index('wiki'), 'knowledge index --folder faq'];
  const query = new Prose(size / CASES_PER_FILE + 'wiki'.length).sentence(1, 5);
  yield ['Search it', () => api.post(`${KNOWLEDGE}/search`, { query }), `knowledge search ${query}`];
}

/** Each feature once through REST and once through the command line, at two sizes, with a server running. */
export async function features(): Promise<void> {
  const times = new Map<string, { rest: number; cli: number }[]>();
  for (const size of SIZES) {
    await Workspace.use(async (workspace, scratch) => {
      for await (const [name, request, line] of featuresAt(await workspace.serve(), scratch, size)) {
        const measured = { rest: await timeMs(request), cli: (await workspace.command(line)).seconds * 1000 };
        times.set(name, [...(times.get(name) ?? []), measured]);
      }
    });
  }
  const heads = SIZES.flatMap((size) => [`REST, ${count(size)} cases`, 'CLI']);
  const row = startTable('Features', ['Work', ...heads, 'Growth (REST)']);
  for (const [name, both] of times) {
    const [small = 0, large = 0] = both.map(({ rest }) => rest);
    row(name, ...both.flatMap(({ rest, cli }) => [ms(rest), ms(cli)]), ratio(large / small));
  }
}

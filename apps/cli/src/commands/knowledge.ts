import { setTimeout as sleep } from 'node:timers/promises';
import { read } from '@pxchat/client';
import type { Generation, IndexRequest, KnowledgeStatus } from '@pxchat/contracts';
import type { Cli } from '../cli';
import { badInput, blocked } from '../errors';
import { integer } from '../options';
import { local, localTime, table } from '../text';
import type { Register } from '.';

const POLL_MS = 200;
/** A terminal shows progress often, and a log seldom. */
const REPORT_MS = process.stderr.isTTY ? 2000 : 10_000;
const GAPS = { missing: 'Not indexed', stale: 'Changed since indexing', removed: 'No longer in /sources' } as const;
const PATHS_SHOWN = 10;

/** Starts an indexing and follows it to its end. Throws, with the reason, unless it completes. */
export async function indexAndWait(cli: Cli, body: IndexRequest = {}): Promise<Generation> {
  const api = await cli.api();
  let generation = await read(api.POST('/api/data-sources/knowledge/generations', { body }));
  const params = { path: { id: generation.id } };
  for (let reportedAt = Date.now(); generation.status === 'running';) {
    if (Date.now() - reportedAt > REPORT_MS) {
      cli.note(`Indexing: ${stateOf(generation)}`);
      reportedAt = Date.now();
    }
    await sleep(POLL_MS);
    generation = await read(api.GET('/api/data-sources/knowledge/generations/{id}', { params }));
  }
  if (generation.status === 'completed') return generation;
  const { error } = generation;
  if (error) throw blocked(`The indexing failed. ${error.en}`, `インデックス作成に失敗しました。${error.ja}`);
  throw blocked('The indexing was cancelled.', 'インデックス作成はキャンセルされました。');
}

export function indexedLine({ files, passages, embedded, embeddingModel }: Generation): string {
  const how = embeddingModel ? `${embedded} newly embedded with ${embeddingModel.name}` : 'searched by keywords alone';
  return `Indexed. Files: ${files}, passages: ${passages} (${how}).`;
}

function stateOf({ status, progress: { step, done, total } }: Generation): string {
  if (status !== 'running') return status;
  return total > 0 ? `${step} ${done}/${total}` : step;
}

function statusLines({ current, generations, coverage }: KnowledgeStatus): string[] {
  const gaps = (Object.keys(GAPS) as (keyof typeof GAPS)[]).flatMap((gap) => {
    const { count, paths } = coverage[gap];
    const shown = [...paths.slice(0, PATHS_SHOWN), ...(count > PATHS_SHOWN ? ['…'] : [])];
    return count > 0 ? `${GAPS[gap]} (${count}): ${shown.join(', ')}` : [];
  });
  const columns: Record<string, (generation: Generation) => string | number | undefined> = {
    GENERATION: ({ id }) => id,
    CREATED: ({ createdAt }) => localTime(createdAt),
    STATE: (generation) => (generation.id === current?.id ? 'current' : stateOf(generation)),
    PASSAGES: ({ passages }) => passages,
    'EMBEDDING MODEL': ({ embeddingModel }) => embeddingModel?.name,
  };
  const failure = generations[0]?.error;
  return [
    table(generations, columns, 'Nothing is indexed. Run `pxeval knowledge index`.'),
    '',
    `Coverage: ${coverage.covered} of ${coverage.files} files.`,
    ...gaps,
    ...(coverage.unusedModel ? [`The default embedding model ${coverage.unusedModel} is not used yet.`] : []),
    ...(failure ? [`The last indexing failed. ${local(failure)}`] : []),
  ];
}

export const register: Register = (program, cli) => {
  const knowledge = program.command('knowledge').description('the knowledge base that ragSearch searches');

  knowledge
    .command('list')
    .alias('status')
    .description('list the generations, and the files that the current one lacks')
    .action(async () => cli.print(await read((await cli.api()).GET('/api/data-sources/knowledge')), statusLines));

  knowledge
    .command('index')
    .description('index /sources as a new generation, and wait for it')
    .option('--folder <folder>', 'only this folder; the others stay as they were indexed')
    .option('--revision <id>', 'instead of the active one')
    .action(async ({ folder, revision }: IndexRequest) =>
      cli.print(await indexAndWait(cli, { folder, revision }), indexedLine),
    );

  knowledge
    .command('cancel')
    .description('cancel the indexing in progress')
    .action(async () => {
      const api = await cli.api();
      const [latest] = (await read(api.GET('/api/data-sources/knowledge'))).generations;
      if (latest?.status !== 'running')
        throw badInput('No indexing is in progress.', '作成中のインデックスはありません。');
      const params = { path: { id: latest.id } };
      const generation = await read(api.POST('/api/data-sources/knowledge/generations/{id}/cancel', { params }));
      cli.print(generation, ({ status }) => `The indexing is ${status}.`);
    });

  knowledge
    .command('search <query...>')
    .description('show the passages that ragSearch would give')
    .option('--limit <n>', 'how many, up to 50 (default: 5)', integer)
    .option('--generation <id>', 'instead of the current one')
    .action(async (words: string[], { limit, generation }: { limit?: number; generation?: string }) => {
      const body = { query: words.join(' '), limit, generation };
      const citations = await read((await cli.api()).POST('/api/data-sources/knowledge/search', { body }));
      const passages = citations.map(({ source, text }, index) => `[${index + 1}] ${source}\n${text}`);
      cli.print(citations, () => passages.join('\n\n') || 'No passage matches.');
    });
};

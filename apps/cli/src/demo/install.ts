import { readdir, readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { type ApiClient, ApiError, read, upload } from '@pxchat/client';
import { DEMO, type NewSignal, say } from '@pxchat/contracts';
import { zipSync } from 'fflate';
import { parse } from 'yaml';
import type { Cli } from '../cli';
import { indexAndWait } from '../commands/knowledge';
import { badInput } from '../errors';

export const CURRENT = { preset: 'Current', agent: 'komorebi-current', file: 'current.yaml' };
export const CANDIDATE = { preset: 'Candidate', agent: 'komorebi-candidate', file: 'candidate.yaml' };

/** What is already there is left as it is, with whatever its users have made of it. */
async function unlessThere(creation: Promise<unknown>): Promise<void> {
  await creation.catch((error: unknown) => {
    if (!(error instanceof ApiError && error.body.status === 409)) throw error;
  });
}

async function zipOf(folder: string): Promise<Uint8Array> {
  const files: Record<string, Uint8Array> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, path).replaceAll(sep, '/')] = await readFile(path);
  }
  return zipSync(files);
}

/** Leaves the write switch as it found it. */
async function withWrites(api: ApiClient, write: () => Promise<unknown>): Promise<void> {
  const { writes } = await read(api.GET('/api/data-sources'));
  const switchTo = async (enabled: boolean): Promise<void> => {
    if (!writes.enabled) await read(api.PUT('/api/data-sources/writes', { body: { enabled } }));
  };
  await switchTo(true);
  await write().finally(() => switchTo(false));
}

async function topLevel(api: ApiClient): Promise<string[]> {
  return (await read(api.GET('/api/data-sources/tree'))).entries.map(({ name }) => name);
}

/** Returns whether it added the files. */
async function addSources(api: ApiClient, folder: string, alongside: boolean): Promise<boolean> {
  const names = await topLevel(api);
  if (names.includes(DEMO)) return false;
  if (names.length > 0 && !alongside) {
    throw badInput(
      'This workspace has data sources, and its agents would find the demo’s made-up facts among them. Run the demo in a data folder of its own (PXCHAT_HOME=.pxchat-demo pxeval demo), or pass --alongside.',
      'このワークスペースにはデータソースがあり、デモの架空の情報がエージェントの検索結果に混ざってしまいます。別のデータフォルダーで実行する（PXCHAT_HOME=.pxchat-demo pxeval demo）か、--alongside を指定してください。',
    );
  }
  const request = { params: { query: { into: DEMO, fileName: `${DEMO}.zip` } }, ...upload(await zipOf(folder)) };
  await withWrites(api, () => read(api.POST('/api/data-sources/revisions', request)));
  return true;
}

async function isIndexed(api: ApiClient): Promise<boolean> {
  const { missing } = (await read(api.GET('/api/data-sources/knowledge'))).coverage;
  return !missing.paths.some((path) => path.startsWith(`${DEMO}/`));
}

async function addAgents(api: ApiClient, folder: string): Promise<void> {
  const signals = parse(await readFile(join(folder, 'signals.yaml'), 'utf8')) as NewSignal[];
  for (const body of signals) await unlessThere(read(api.POST('/api/signals', { body })));
  for (const { agent, file } of [CURRENT, CANDIDATE]) {
    const body = { name: agent, yaml: await readFile(join(folder, 'agents', file), 'utf8') };
    await unlessThere(read(api.POST('/api/agents', { body })));
  }
}

async function addSuite(api: ApiClient, folder: string): Promise<void> {
  const path = { slug: DEMO };
  const about = {
    name: 'Komorebi Power (demo)',
    description: 'The support chat of a made-up electricity retailer. 架空の電力会社のサポートチャットです。',
  };
  await unlessThere(read(api.POST('/api/suites', { body: { ...path, ...about } })));
  if ((await read(api.GET('/api/suites/{slug}', { params: { path } }))).cases === 0) {
    const cases = upload(await readFile(join(folder, 'cases.yaml')));
    await read(
      api.POST('/api/suites/{slug}/imports', { params: { path, query: { fileName: 'cases.yaml' } }, ...cases }),
    );
  }
  for (const { preset, agent } of [CURRENT, CANDIDATE]) {
    const body = { name: preset, settings: { variants: [{ agent }], grading: 'match' as const } };
    await unlessThere(read(api.POST('/api/suites/{slug}/presets', { params: { path }, body })));
  }
}

/** Adds what the workspace lacks of the demo, through the same API as any user. It sets no default. */
export async function installDemo(cli: Cli, alongside: boolean): Promise<void> {
  const api = await cli.api();
  const folder = join(cli.launcher.root, 'examples', 'demo');
  const isNew = await addSources(api, join(folder, 'sources'), alongside);
  await addAgents(api, folder);
  await addSuite(api, folder);
  if (!isNew && (await isIndexed(api))) return;
  cli.note(say('Indexing the demo’s wiki…', 'デモの Wiki をインデックスしています…'));
  await indexAndWait(cli, { folder: DEMO });
}

/** Takes the made-up facts out of what agents can find. Returns whether there were any. */
export async function removeDemoSources(cli: Cli): Promise<boolean> {
  const api = await cli.api();
  if (!(await topLevel(api)).includes(DEMO)) return false;
  await withWrites(api, () => read(api.DELETE('/api/data-sources/tree', { params: { query: { path: DEMO } } })));
  await indexAndWait(cli, { folder: DEMO });
  return true;
}

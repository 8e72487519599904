import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, read, watchRun } from '@pxchat/client';
import { type Run, type RunRequest, say } from '@pxchat/contracts';
import type { Cli } from '../cli';
import { blocked, isConnectionLost } from '../errors';
import { showProgress } from './progress';

const RETRY_MS = 1000;
const PATIENCE_MS = 120_000;

export function isActive({ status }: Run): boolean {
  return status === 'queued' || status === 'running';
}

/** Sends a request again for as long as the user has too many active runs. */
export async function inTurn<Answer>(cli: Cli, request: () => Promise<Answer>): Promise<Answer> {
  for (let tries = 0; ; tries++) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof ApiError && error.body.status === 429)) throw error;
      const { en, ja } = error.body.message;
      if (tries === 0) cli.note(say(`${en} Waiting for a turn…`, `${ja}順番を待っています…`));
      await sleep(Math.min(RETRY_MS * 5, RETRY_MS / 4 + tries * 100));
    }
  }
}

export async function startRun(cli: Cli, slug: string, body: RunRequest): Promise<Run> {
  const api = await cli.api();
  const run = (await inTurn(cli, () =>
    read(api.POST('/api/suites/{slug}/runs', { params: { path: { slug } }, body })),
  )) as Run;
  const named = body.selection?.by === 'explicit' ? new Set(body.selection.caseKeys).size : 0;
  const idle = named - run.counts.planned / run.variants.length / run.samples;
  if (idle > 0) {
    cli.note(
      say(
        `Of the ${named} cases, ${idle} will not run: they are drafts or disabled. "pxeval cases list --suite ${slug}" shows which.`,
        `${named} 件のうち ${idle} 件は、下書きまたは無効のため実行されません。"pxeval cases list --suite ${slug}" で確認できます。`,
      ),
    );
  }
  return run;
}

/** Shows progress on standard error until the run stops, through lost connections and restarts of the server. */
export async function followRun(cli: Cli, started: Run): Promise<Run> {
  if (!isActive(started)) return started;
  const [api, server, progress] = await Promise.all([cli.api(), cli.server(), showProgress(cli, started)]);
  const { id } = started;
  const leave = (): void => {
    progress.stop();
    cli.note(
      say(
        `The run goes on. Follow it with "pxeval runs wait ${id}", or stop it with "pxeval runs cancel ${id}".`,
        `ランは続いています。"pxeval runs wait ${id}" で待つか、"pxeval runs cancel ${id}" で中止できます。`,
      ),
    );
    process.exit(130);
  };
  process.once('SIGINT', leave);
  server.rest();
  try {
    for (let lostAt: number | undefined; Date.now() - (lostAt ??= Date.now()) < PATIENCE_MS;) {
      try {
        for await (const run of watchRun(api, id)) {
          lostAt = undefined;
          progress.update(run);
          if (!isActive(run)) return run;
        }
      } catch (error) {
        if (!isConnectionLost(error) && !(error instanceof ApiError && error.body.status >= 500)) throw error;
      }
      await sleep(RETRY_MS);
      await server.recover();
    }
    throw blocked(
      `The server has been out of reach for two minutes. The run is not lost: "pxeval runs wait ${id}" follows it again.`,
      `2 分間サーバーに接続できませんでした。ランは失われていません。"pxeval runs wait ${id}" で再び待てます。`,
    );
  } finally {
    process.off('SIGINT', leave);
    progress.stop();
  }
}

import { read } from '@pxchat/client';
import { type CaseChange, type Comparison, DEMO, type Run, say } from '@pxchat/contracts';
import type { Cli } from '../cli';
import { blocked } from '../errors';
import { followRun, startRun } from '../runs/follow';
import { local, percent } from '../text';
import { CANDIDATE, CURRENT, installDemo } from './install';

async function runPreset(cli: Cli, preset: string, baseline: string): Promise<Run> {
  const run = await followRun(cli, await startRun(cli, DEMO, { preset, baseline }));
  if (run.status === 'completed') return run;
  const why = run.stopReason?.message;
  throw blocked(
    `The demo’s run is ${run.status}. ${why?.en ?? ''}`,
    `デモのランが完了しませんでした。${why?.ja ?? ''}`,
  );
}

function runLine({ variants, counts, passRate, gate }: Run): string {
  return `  ${variants[0]?.label}: ${counts.passed} of ${counts.planned} passed (${percent(passRate)}), gate: ${gate.verdict}`;
}

function changeLine(title: string, changes: CaseChange[]): string {
  return `  ${title} (${changes.length}): ${changes.map(({ caseKey }) => caseKey).join(', ')}`;
}

/** Runs both agents for real and compares them. The first run becomes the demo suite's baseline if it has none. */
export async function playDemo(cli: Cli, alongside: boolean): Promise<void> {
  await installDemo(cli, alongside);
  const api = await cli.api();
  const current = await runPreset(cli, CURRENT.preset, 'none');
  const suite = await read(api.GET('/api/suites/{slug}', { params: { path: { slug: DEMO } } }));
  if (suite.baselineRunId === null) {
    await read(api.POST('/api/runs/{id}/baseline', { params: { path: { id: current.id } }, body: { scope: 'suite' } }));
  }
  const candidate = await runPreset(cli, CANDIDATE.preset, current.id);
  const comparisons = await read(api.POST('/api/comparisons', { body: { base: current.id, candidate: candidate.id } }));
  const [comparison] = comparisons as [Comparison];

  cli.print({ suite: DEMO, runs: [current, candidate], comparison }, () => [
    local(
      say(
        'Demo: two versions of a made-up electricity retailer’s support chat, on the offline model, which only quotes what its tools find.',
        'デモ: 架空の電力会社のサポートチャットを 2 通りの設定で実行しました。回答したのは、ツールで見つけた内容を引用するだけのオフラインモデルです。',
      ),
    ),
    runLine(current),
    runLine(candidate),
    '',
    local(comparison.sentence),
    changeLine('Regressions', comparison.regressions),
    changeLine('Improvements', comparison.improvements),
    '',
    local(
      say(
        `The suite "${DEMO}" holds both runs. Its files leave /sources when you upload your own.`,
        `両方のランはスイート「${DEMO}」にあります。デモのファイルは、自分のファイルを取り込むと /sources から外れます。`,
      ),
    ),
  ]);
}

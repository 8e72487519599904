import { setTimeout as sleep } from 'node:timers/promises';
import type { Page, Run } from '@pxchat/contracts';
import { until } from '@pxchat/testing';
import { writeCases } from './case-file';
import type { Usage } from './measure';
import { megabytes, ms, ratio, seconds, startTable } from './report';
import { Workspace } from './workspace';

/** How runs behave when they are large, rate-limited, side by side or cancelled. */
export function underLoad(): Promise<void> {
  return Workspace.use(async (workspace, scratch) => {
    const { model } = workspace;
    const row = startTable('Under load', ['Work', 'Measured', 'Against', 'Ratio']);
    const cold = async (cases: number, concurrency: number): Promise<Usage> => {
      await workspace.stop();
      return workspace.run(writeCases(scratch, cases), concurrency);
    };

    const [usual, large] = [await cold(10_000, 32), await cold(100_000, 32)];
    row(
      '100,000 cases against 10,000: time',
      seconds(large.seconds),
      seconds(usual.seconds),
      ratio(large.seconds / usual.seconds),
    );
    row(
      'The same: peak memory of all processes',
      megabytes(large.peakMb),
      megabytes(usual.peakMb),
      ratio(large.peakMb / usual.peakMb),
    );

    Object.assign(model.options, { latency: 200, limit: 16 });
    const [fitting, eager] = [await cold(1000, 16), await cold(1000, 64)];
    await workspace.stop();
    const api = await workspace.serve();
    const { counts } = (await api.get<Page<Run>>('/runs?limit=1')).items[0] as Run;
    row(
      `1,000 cases, 200 ms, 429 past 16 calls: concurrency 64 (${counts.errored + counts.unscored} errors) against 16`,
      seconds(eager.seconds),
      seconds(fitting.seconds),
      ratio(eager.seconds / fitting.seconds),
    );

    Object.assign(model.options, { latency: 200, limit: null });
    const ten = writeCases(scratch, 10);
    const alone = await workspace.run(ten, 8);
    const { id } = await api.post<Run>('/suites/bench-2/runs', { concurrency: 64 });
    await until(async () => (await api.get<Run>(`/runs/${id}`)).counts.passed > 0);
    const beside = await workspace.run(ten, 8);
    row(
      '10 cases, 200 ms: during a run of 100,000 against alone',
      seconds(beside.seconds),
      seconds(alone.seconds),
      ratio(beside.seconds / alone.seconds),
    );

    const [cancelledAt, cancelling] = [performance.now(), api.post(`/runs/${id}/cancel`)];
    let [served, lastCallAt] = [model.served(), cancelledAt];
    for (; performance.now() - lastCallAt < 3000; await sleep(10)) {
      if (model.served() !== served) [served, lastCallAt] = [model.served(), performance.now()];
    }
    await cancelling;
    row('From cancelling that run to its last model call', ms(lastCallAt - cancelledAt), '', '');
  });
}

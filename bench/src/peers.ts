import { writeCases } from './case-file';
import type { Contender, Peer } from './contenders';
import type { Usage } from './measure';
import { count, megabytes, ratio, seconds, startTable } from './report';
import { Workspace } from './workspace';

interface Work {
  name: string;
  cases: number;
  concurrency: number;
  latency?: number;
  jitter?: number;
  /** The run of median time is reported. */
  repeats?: number;
  isServerRunning?: boolean;
}

type Measured = Usage & { slotShare: number };

const WORK: Work[] = [
  { name: 'cold', cases: 10, concurrency: 8, repeats: 5 },
  { name: 'server running', cases: 10, concurrency: 8, repeats: 5, isServerRunning: true },
  { name: '200 ms, concurrency 64', cases: 1000, concurrency: 64, latency: 200 },
  { name: '1 s long-tailed, concurrency 64', cases: 2000, concurrency: 64, latency: 1000, jitter: 1 },
  { name: 'instant model, concurrency 32', cases: 10_000, concurrency: 32 },
];

function cell({ jitter, cases }: Work, { seconds: time, peakMb, slotShare }: Measured): string {
  if (jitter) return `${seconds(time)}, ${(slotShare * 100).toFixed(1)}% of slot time used`;
  return cases < 10_000 ? seconds(time) : `${seconds(time)}, ${megabytes(peakMb)}`;
}

/** Whole commands on the same cases and model server, each from a cold start unless the row says otherwise. */
export function againstPeers(peers: Peer[], mostCases: number): Promise<void> {
  return Workspace.use(async (workspace, scratch) => {
    const { model } = workspace;
    const ours: Contender = (file, concurrency) => workspace.run(file, concurrency);
    const others = peers.map((peer) => peer.open(scratch, model.url));
    // Each side gets to make its database and its caches before it is timed.
    for (const contender of [ours, ...others]) await contender(writeCases(scratch, 10), 8);

    async function measure(contender: Contender, work: Work): Promise<Measured> {
      const { cases, concurrency, latency = 0, jitter = 0, repeats = 1, isServerRunning } = work;
      const file = writeCases(scratch, cases);
      const all: Measured[] = [];
      await workspace.stop();
      if (isServerRunning && contender === ours) await workspace.serve();
      Object.assign(model.options, { latency, jitter });
      while (all.length < repeats) {
        if (!isServerRunning) await workspace.stop();
        model.stats();
        const usage = await contender(file, concurrency);
        const { calls, latencySumMs, spanMs } = model.stats();
        if (Math.min(calls.agent ?? 0, calls.judge ?? 0) < cases)
          throw new Error(`Too few calls: ${JSON.stringify(calls)}`);
        all.push({ ...usage, slotShare: latencySumMs / spanMs / concurrency });
      }
      return all.sort((a, b) => a.seconds - b.seconds)[Math.floor(repeats / 2)] as Measured;
    }

    const row = startTable('Against other tools', ['Work', 'PXChat Evals', ...peers.map(({ name }) => name)]);
    for (const work of WORK.filter(({ cases }) => cases <= mostCases)) {
      const own = await measure(ours, work);
      const cells = [cell(work, own)];
      for (const contender of others) {
        const theirs = await measure(contender, work);
        cells.push(`${cell(work, theirs)} (${ratio(theirs.seconds / own.seconds)} our time)`);
      }
      row(`${count(work.cases)} cases, ${work.name}`, ...cells);
    }
  });
}

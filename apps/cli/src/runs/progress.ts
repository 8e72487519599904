import type { Counts, Run } from '@pxchat/contracts';
import type { Cli } from '../cli';
import { local, usd } from '../text';

/** A log has no line to redraw, so it gets a new one this often. */
const LOG_EVERY_MS = 10_000;

export interface Progress {
  update(run: Run): void;
  stop(): void;
}

export function settled({ passed, failed, errored, unscored, cancelled }: Counts): number {
  return passed + failed + errored + unscored + cancelled;
}

/** Such as "8 passed, 1 failed, 1 errored". */
export function tally({ planned, passed, ...others }: Counts): string {
  const rest = Object.entries(others).filter(([, count]) => count > 0);
  return [`${passed} passed`, ...rest.map(([name, count]) => `${count} ${name}`)].join(', ');
}

function holdUp({ stopReason, waitingUntil }: Run): string | null {
  return stopReason ? local(stopReason.message) : waitingUntil && 'waiting for the provider’s rate limit';
}

function state(run: Run): string {
  const { counts, cost, status } = run;
  const spent = cost.agentUsd === null || cost.judgeUsd === null ? 0 : cost.agentUsd + cost.judgeUsd;
  const wait = holdUp(run) ?? (status === 'queued' && 'queued');
  return [`${settled(counts)}/${counts.planned}`, tally(counts), spent && usd(spent), wait].filter(Boolean).join(' · ');
}

export async function showProgress(cli: Cli, first: Run): Promise<Progress> {
  if (!process.stderr.isTTY) return logProgress(cli, first);
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  const bar = new SingleBar(
    { format: '{bar} {state}{left}', barsize: 24, clearOnComplete: true, gracefulExit: false, linewrap: false },
    Presets.shades_classic,
  );
  const [startedAt, before] = [Date.now(), settled(first.counts)];
  bar.start(first.counts.planned, before, { state: state(first), left: '' });
  return {
    update(run) {
      const done = settled(run.counts);
      const seconds = Math.ceil((((Date.now() - startedAt) / (done - before)) * (run.counts.planned - done)) / 1000);
      const left = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
      bar.update(done, { state: state(run), left: done > before ? ` · ${left} left` : '' });
    },
    stop: () => bar.stop(),
  };
}

function logProgress(cli: Cli, first: Run): Progress {
  cli.note(`Run ${first.id}: ${state(first)}`);
  let [loggedAt, hasWaited] = [Date.now(), false];
  return {
    update(run) {
      if (Date.now() - loggedAt < LOG_EVERY_MS && (hasWaited || !holdUp(run))) return;
      loggedAt = Date.now();
      hasWaited ||= holdUp(run) !== null;
      cli.note(state(run));
    },
    stop: () => undefined,
  };
}

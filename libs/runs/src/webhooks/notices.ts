import { type Counts, type GateVerdict, type Message, say } from '@pxchat/contracts';
import type { PresetRow, RunRow, Store } from '@pxchat/store';
import { totalCounts } from '../present-run';

const GATE: Record<GateVerdict, Message> = {
  pass: say('The release gate passed.', 'リリースゲートは合格です。'),
  fail: say('The release gate failed.', 'リリースゲートは不合格です。'),
  inconclusive: say('The release gate is inconclusive.', 'リリースゲートは判定保留です。'),
};

/** Tells the webhooks that a run has finished or paused. Call it in the transaction that changes its status. */
export async function announceRun(store: Store, run: RunRow): Promise<void> {
  const { id, number, status, summary, suiteId, presetName: preset } = run;
  const { slug: suite } = await store.suites.get(suiteId);
  const counts = summary && totalCounts(summary.variants);
  const name = `${suite} #${number}${preset ? ` (${preset})` : ''}`;
  await store.webhooks.announce(status === 'paused' ? 'paused' : 'finished', suiteId, {
    text: sentence(name, run, counts),
    suite,
    preset,
    run: { id, number, status, gate: summary?.gate.verdict ?? null, counts },
  });
}

export async function announceBlocked(
  store: Store,
  { suiteId, name: preset }: PresetRow,
  reason: Message,
): Promise<void> {
  const { slug: suite } = await store.suites.get(suiteId);
  const text = say(
    `The scheduled run of ${suite} (${preset}) was blocked. ${reason.en}`,
    `${suite}（${preset}）の定期ランを開始できませんでした。${reason.ja}`,
  );
  await store.webhooks.announce('blocked', suiteId, { text, suite, preset, run: null });
}

function sentence(name: string, { status, stopReason, summary }: RunRow, counts: Counts | null): Message {
  if (stopReason) {
    const verb = status === 'paused' ? say('is paused', '一時停止') : say('has failed', '失敗');
    return say(
      `${name} ${verb.en}. ${stopReason.message.en}`,
      `${name} は${verb.ja}しました。${stopReason.message.ja}`,
    );
  }
  if (status === 'cancelled' || !summary || !counts)
    return say(`${name} was cancelled.`, `${name} はキャンセルされました。`);
  const gate = GATE[summary.gate.verdict];
  return say(
    `${name} finished: ${counts.passed} of ${counts.planned} passed. ${gate.en}`,
    `${name} が完了しました（${counts.planned} 件中 ${counts.passed} 件合格）。${gate.ja}`,
  );
}

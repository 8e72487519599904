import { Group, Text } from '@mantine/core';
import type { Run } from '@pxchat/contracts';
import { sortBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import { GATE_LOOK, type Look, STATUS_LOOK, useFormat, useSay } from '../../../shared';
import { isActive } from '../queries';
import { Finding } from './Banner';
import { useText } from './texts';

export function lookOf({ status, gate }: Run): Look {
  // A gate fails only if no open result could save it, so that verdict stands however the run stopped.
  const isDecided = status === 'completed' || status === 'cancelled' || gate.verdict === 'fail';
  return isDecided ? GATE_LOOK[gate.verdict] : STATUS_LOOK[status];
}

/** The answer to "can we ship?", and the reason that decides it. */
export function ShipAnswer({ run }: { run: Run }): ReactNode {
  const t = useText();
  const say = useSay();
  const format = useFormat();
  const { status, gate, stopReason } = run;
  const reasons = gate.conditions.filter(({ verdict }) => verdict === gate.verdict);
  // Missing verdicts are what leaves the other conditions open, so they come first.
  const [first, ...others] = sortBy(reasons, [({ name }) => name !== 'complete']);

  const answer = (): [headline: string, why: string] => {
    if (isActive(run) && stopReason) return [t('ship.going'), say(stopReason.message)];
    if (isActive(run)) return [t('ship.going'), t(status === 'queued' ? 'why.queued' : 'why.running')];
    if (stopReason && gate.verdict !== 'fail') {
      return [t(status === 'paused' ? 'ship.paused' : 'ship.failed'), say(stopReason.message)];
    }
    if (gate.verdict !== 'pass') return [t(`ship.${gate.verdict}`), first ? say(first.message) : ''];
    return [
      t(run.usesOfflineModel ? 'ship.offline' : 'ship.pass'),
      run.variants.length > 1 ? t('why.passAll') : t('why.pass', { rate: format.percent(run.passRate) }),
    ];
  };
  const [headline, why] = answer();
  return (
    <Finding look={lookOf(run)} headline={headline}>
      {why}{' '}
      {gate.verdict !== 'pass' && others.length > 0 && !stopReason && (
        <Text span inherit c="dimmed" display="inline-block">
          {t('moreReasons', { count: others.length })}
        </Text>
      )}
      {gate.verdict === 'fail' && stopReason && <Group component="span">{say(stopReason.message)}</Group>}
    </Finding>
  );
}

import { type Finding, type Message, say, type SentSignal } from '@pxchat/contracts';

function signalFault(name: string, isExpected: boolean, times: number): Message | null {
  if (!isExpected)
    return say(`The signal "${name}" was not expected.`, `想定外のシグナル「${name}」が送信されました。`);
  if (times === 0) return say(`The signal "${name}" was not sent.`, `シグナル「${name}」が送信されませんでした。`);
  if (times === 1) return null;
  return say(
    `The signal "${name}" was sent ${times} times, not once.`,
    `シグナル「${name}」が ${times} 回送信されました（想定は 1 回）。`,
  );
}

/** Each expected signal must be sent exactly once, and no other. `null` checks nothing. */
export function signalFindings(expected: string[] | null, sent: SentSignal[]): Finding[] {
  if (expected === null) return [];
  const byName = Map.groupBy(sent, ({ name }) => name);
  return [...new Set([...expected, ...byName.keys()])].flatMap((name): Finding[] => {
    const message = signalFault(name, expected.includes(name), byName.get(name)?.length ?? 0);
    return message ? [{ kind: 'signal', message }] : [];
  });
}

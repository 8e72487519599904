import { Refusal, say, type Selection } from '@pxchat/contracts';
import type { Store } from '@pxchat/store';

/** The keys of the selected cases, whatever their status. A key that the suite lacks is refused, since it may be a typo. */
export async function selectedKeys(
  store: Store,
  suiteId: string,
  { by, caseKeys, filter }: Selection,
): Promise<Set<string>> {
  if (by === 'filter') return new Set(await store.cases.keys(suiteId, filter));
  const known = new Set(await store.cases.keys(suiteId, {}));
  const unknown = caseKeys.filter((key) => !known.has(key));
  if (unknown.length === 0) return new Set(caseKeys);
  const names = unknown.slice(0, 10).join(', ') + (unknown.length > 10 ? ', …' : '');
  throw new Refusal(
    'invalid',
    say(
      `The selection names cases that the suite does not have: ${names}.`,
      `スイートに存在しないケースが選択されています: ${names}`,
    ),
  );
}

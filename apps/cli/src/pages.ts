import { read } from '@pxchat/client';
import { LIMITS, type Page } from '@pxchat/contracts';

/** The items of a paged list: all of them, or the first `most`. */
export async function readPages<Item>(
  request: (page: { limit: number; cursor?: string }) => Promise<{ data?: Page<Item> }>,
  most = Infinity,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read(request({ limit: Math.min(LIMITS.pageSize, most - items.length), cursor }));
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor && items.length < most);
  return items;
}

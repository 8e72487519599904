import { type Message, Refusal, say } from '@pxchat/contracts';

/** The row, or a refusal that names what was looked for. */
export function found<Row>(row: Row | null | undefined, kind: Message, name: string): Row {
  if (row) return row;
  throw new Refusal('not_found', say(`There is no ${kind.en} "${name}".`, `${kind.ja}「${name}」は見つかりません。`));
}

export function refuseTaken(isTaken: boolean, kind: Message, name: string): void {
  if (!isTaken) return;
  throw new Refusal(
    'conflict',
    say(`The ${kind.en} "${name}" already exists.`, `${kind.ja}「${name}」はすでに存在します。`),
  );
}

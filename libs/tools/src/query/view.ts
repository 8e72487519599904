import type { Topic } from '@pxchat/contracts';
import { eachRow, type Value } from './basics';
import { rowFault } from './csv';
import { loadTable, type Table } from './table';

type Getter = (record: number) => Value;

/** A topic's records, each with the fields of its joins. A record that a join does not find has them empty. */
export interface View {
  source: string;
  size: number;
  getter(field: string): Getter;
}

const indexes = new WeakMap<Value[], Map<Value, number>>();

/** Each key's record. A repeated key would count the topic's rows twice, so it is refused. */
async function indexOf({ file, rows, columns }: Table, field: string): Promise<Map<Value, number>> {
  const keys = columns.get(field) ?? [];
  const known = indexes.get(keys);
  if (known) return known;
  const index = new Map<Value, number>();
  await eachRow(keys.length, (record) => {
    const key = keys[record] ?? null;
    if (index.has(key)) {
      throw rowFault(file, rows[record] ?? 0, {
        en: `${field} "${key}" is on an earlier row too. A join needs it to be unique.`,
        ja: `${field}「${key}」が重複しています。結合に使う列の値は一意にしてください。`,
      });
    }
    if (key !== null) index.set(key, record);
  });
  indexes.set(keys, index);
  return index;
}

export async function openView(sourcesDir: string | null, topic: Topic, timeZone: string): Promise<View> {
  const getters = new Map<string, Getter>();
  const getter = (field: string): Getter => getters.get(field) ?? (() => null);
  const base = await loadTable(sourcesDir, topic, timeZone);
  for (const [field, values] of base.columns) getters.set(field, (record) => values[record] ?? null);
  for (const join of topic.joins) {
    const table = await loadTable(sourcesDir, join, timeZone);
    const index = await indexOf(table, join.to);
    const keyOf = getter(join.from);
    for (const [field, values] of table.columns) {
      getters.set(`${join.name}.${field}`, (record) => values[index.get(keyOf(record)) ?? -1] ?? null);
    }
  }
  return { source: base.file.path, size: base.rows.length, getter };
}

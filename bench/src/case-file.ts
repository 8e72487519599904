import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'es-toolkit';
import { Prose } from './prose';

const WRONG_EVERY = 20;
const TAGS = 12;

/** Writes a CSV of made-up questions, half of them Japanese. The model server answers one in twenty badly. */
export function writeCases(folder: string, cases: number): string {
  const prose = new Prose(cases);
  const rows = range(cases).map((n) => {
    const question = `${n}: ${prose.sentence(n, 15)}${n % 2 ? 'とは何ですか' : ''}`;
    return [question + (n % WRONG_EVERY === 7 ? ' [[bad]]' : ''), prose.sentence(n, 25), `tag-${n % TAGS}`].join();
  });
  const path = join(folder, `cases-${cases}.csv`);
  writeFileSync(path, ['question,answer,tags', ...rows, ''].join('\n'));
  return path;
}

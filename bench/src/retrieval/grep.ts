import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PiSetup } from '@pxchat/contracts';
import { createTools } from '@pxchat/tools';
import { median, range } from 'es-toolkit';
import { Prose } from '../prose';

const FILES = 2000;
const FILE_BYTES = 10_000;
const REPEATS = 5;
/** So rare that neither side can stop early. */
const NEEDLE = { line: 'Refund policy RF-2048 applies.\n', everyFiles: 100 };
const PATTERNS = {
  'a phrase': { pattern: 'Refund policy', ignoreCase: false },
  'a phrase in any case': { pattern: 'refund POLICY', ignoreCase: true },
  'a regular expression': { pattern: '[A-Z]{2}-[0-9]+', ignoreCase: false },
};

export interface GrepTimes {
  name: string;
  toolMs: number;
  gnuMs: number;
}

/** Writes 2,000 files of 20 MB in all, and returns what times the `grep` tool and GNU grep on them. */
export function prepareGrep(sourcesDir: string): () => Promise<GrepTimes[]> {
  writeFiles(sourcesDir);
  const setup = PiSetup.parse({ tools: ['grep'] });
  const today = { date: '2025-01-01', timeZone: 'UTC' };
  const [tool] = createTools({ setup, signals: [], sourcesDir, search: null, today });
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };

  return async () => {
    const rows: GrepTimes[] = [];
    for (const [name, input] of Object.entries(PATTERNS)) {
      const ours = async (): Promise<string> => (await tool?.run(input, new AbortController().signal))?.text ?? '';
      const gnu = async (): Promise<string> =>
        execFileSync('grep', [input.ignoreCase ? '-rnEi' : '-rnE', input.pattern, sourcesDir], { env }).toString();
      const gnuMs = await medianMs(gnu, REPEATS);
      // The first search starts the tool's thread and reads the files. Later ones find both ready.
      if (rows.length === 0) rows.push({ name: `${name}, first search`, toolMs: await medianMs(ours, 1), gnuMs });
      rows.push({ name, toolMs: await medianMs(ours, REPEATS), gnuMs });
    }
    return rows;
  };
}

async function medianMs(search: () => Promise<string>, repeats: number): Promise<number> {
  const times: number[] = [];
  while (times.length < repeats) {
    const startedAt = performance.now();
    const lines = (await search()).trimEnd().split('\n');
    times.push(performance.now() - startedAt);
    if (lines.length !== FILES / NEEDLE.everyFiles) throw new Error(`Found ${lines.length} lines: ${lines[0]}`);
  }
  return median(times);
}

function writeFiles(dir: string): void {
  const prose = new Prose(1);
  for (const number of range(FILES)) {
    let text = number % NEEDLE.everyFiles === 0 ? NEEDLE.line : '';
    while (Buffer.byteLength(text) < FILE_BYTES) text += `${prose.sentence(number, 12)}\n`;
    const folder = join(dir, `part-${number % 40}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${number}.md`), text);
  }
}

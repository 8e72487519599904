import { describe, expect, it } from '@jest/globals';
import { folderOf, toolsOn } from '../fixtures';
import { MAX_OUTPUT_CHARS } from '../output';

const numbered = Array.from({ length: 30_000 }, (_, index) => `行 ${index + 1}`);
const call = toolsOn(
  folderOf({
    'wiki/billing.md': '\ufeff# Billing\r\nPay by the 25th.\r\nLate fee: 10%\r\n',
    [`wiki/${'ガイド'.normalize('NFD')}.md`]: '基本料金は千円です\n',
    'data/long.txt': numbered.join('\n'),
    'data/wide.json': `${'x'.repeat(100_000)}needle${'y'.repeat(100_000)}\nend`,
    'data/sales.csv': 'item,n\ntea,2\nrice,5\ntea,4\n',
  }),
);
const textOf = async (...args: Parameters<typeof call>): Promise<string> => (await call(...args)).text;

describe('read', () => {
  it('gives a file without its BOM and CRs, and cites it', async () => {
    const text = '# Billing\nPay by the 25th.\nLate fee: 10%';
    expect(await call('read', { path: 'wiki/billing.md' })).toEqual({
      text,
      citations: [{ source: '/sources/wiki/billing.md', text }],
    });
  });

  it('finds a Japanese name in either Unicode form', async () => {
    expect(await textOf('read', { path: '/sources/wiki/ガイド.md' })).toBe('基本料金は千円です');
  });

  it('pages through a long file without losing a line', async () => {
    const seen: string[] = [];
    for (let offset: number | undefined = 1; offset;) {
      const { text, citations } = await call('read', { path: 'data/long.txt', offset, limit: 100_000 });
      seen.push(...String(citations?.[0]?.text).split('\n'));
      offset = Number(/\[Cut: .* offset (\d+)/.exec(text)?.[1]);
    }
    expect(seen).toEqual(numbered);
  });

  it('says when one line is too long', async () => {
    const text = await textOf('read', { path: 'data/wide.json' });
    expect(text).toMatch(/\n\[Cut: line 1 is too long/);
    expect(text.length).toBeLessThan(MAX_OUTPUT_CHARS + 200);
  });

  it('names what is wrong with a path or its arguments', async () => {
    await expect(call('read', { path: 'wiki' })).rejects.toThrow('/sources/wiki is a folder');
    await expect(call('read', { path: 'none.md' })).rejects.toThrow('/sources/none.md does not exist');
    await expect(call('read', {})).rejects.toThrow(/Invalid arguments[^]*path/);
  });
});

describe('grep', () => {
  it.each([
    [{ pattern: '料金|fee' }, '/sources/wiki/billing.md:3:Late fee: 10%\n/sources/wiki/ガイド.md:1:基本料金は千円です'],
    [{ pattern: 'LATE', ignoreCase: true }, '/sources/wiki/billing.md:3:Late fee: 10%'],
    [{ pattern: '\\d+th\\.$', path: 'wiki' }, '/sources/wiki/billing.md:2:Pay by the 25th.'],
    [{ pattern: '\\APay' }, '/sources/wiki/billing.md:2:Pay by the 25th.'],
    [{ pattern: 'Billing\\sPay' }, 'No matches.'],
    [{ pattern: 'LATE' }, 'No matches.'],
  ])('matches line by line: %j', async (input, text) => {
    expect(await textOf('grep', input)).toBe(text);
  });

  it('says when matches were left out, and only then', async () => {
    expect(await textOf('grep', { pattern: '^行' })).toMatch(/:200:行 200\n\[Cut: only the first 200 /);
    expect(await textOf('grep', { pattern: '^行 [12]\\d\\d$' })).toMatch(/:299:行 299$/);
  });

  it('shows a long line around its match', async () => {
    expect(await textOf('grep', { pattern: 'needle' })).toMatch(/^\/sources\/data\/wide.json:1:…x{125}needley{369}…$/);
  });

  it('explains a pattern that it cannot run', async () => {
    await expect(call('grep', { pattern: '(a)\\1' })).rejects.toThrow('no backreferences');
  });
});

describe('find and ls', () => {
  it.each([
    ['*.{csv,JSON}', '/sources/data/sales.csv\n/sources/data/wide.json'],
    ['wiki/**/b?lling.md', '/sources/wiki/billing.md'],
    ['ガイド', '/sources/wiki/ガイド.md'],
    ['[!lw]*.[ct]sv', '/sources/data/sales.csv'],
    ['*.pdf', 'No files found.'],
  ])('finds %s', async (pattern, text) => {
    expect(await textOf('find', { pattern })).toBe(text);
  });

  it('lists a folder', async () => {
    expect(await textOf('ls', {})).toBe('data/\nwiki/');
  });

  it('sees an empty tree before the first import', async () => {
    expect((await toolsOn(null)('ls', {})).text).toBe('The folder is empty.');
    expect((await toolsOn(null)('bash', { command: 'ls' })).text).toBe('No output. Exit code 0.');
  });
});

describe('bash', () => {
  it.each([
    [`awk -F, '$1=="tea" {n+=$2} END {print n}' data/sales.csv`, '6\n'],
    ['grep -rh 料金 /sources/wiki 2>/dev/null | cut -c1-4', '基本料金\n'],
    [`awk '{n+=$2} END {print n}' data/long.txt`, '450015000\n'],
    ['grep absent data/sales.csv', 'No output. Exit code 1.'],
  ])('runs %s', async (command, text) => {
    expect(await textOf('bash', { command })).toBe(text);
  });

  it('says when output was cut', async () => {
    expect(await textOf('bash', { command: 'cat data/long.txt' })).toMatch(/\n\[Cut: only the first 30000 /);
  });
});

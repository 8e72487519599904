import { describe, expect, it } from '@jest/globals';
import { PiSetup } from '@pxchat/contracts';
import { createTools } from './create-tools';
import { toolsOn } from './fixtures';

const signals = [
  { name: 'handoff', description: 'The user wants a person' },
  { name: 'confetti', description: 'Good news' },
];

function offered(setup: Partial<PiSetup>): ReturnType<typeof createTools> {
  const today = { date: '2025-04-16', timeZone: 'UTC' };
  return createTools({ setup: PiSetup.parse(setup), signals, sourcesDir: null, search: null, today });
}

describe('a setup', () => {
  it('gets the tools that it names, once each', () => {
    expect(offered({})).toEqual([]);
    expect(offered({ tools: ['grep', 'read', 'grep'] }).map(({ name }) => name)).toEqual(['grep', 'read']);
  });

  it('can send a signal only with both the tool and that signal', () => {
    expect(offered({ signals: ['handoff'] })).toEqual([]);
    expect(offered({ tools: ['signal'], signals: ['disabled'] })).toEqual([]);
    const offer = JSON.stringify(offered({ tools: ['signal'], signals: ['handoff'] }));
    expect(offer).toContain('handoff: The user wants a person');
    expect(offer).not.toContain('confetti');
  });
});

describe('signal', () => {
  const call = toolsOn(null, { signals: ['handoff'] }, { signals });

  it('gives each signal its own id', async () => {
    const first = await call('signal', { name: 'handoff', payload: { queue: 'billing' } });
    const second = await call('signal', { name: 'handoff' });
    expect(first.signal).toMatchObject({ name: 'handoff', payload: { queue: 'billing' } });
    expect(first.signal?.id).not.toBe(second.signal?.id);
  });

  it('refuses another signal and an oversized payload', async () => {
    await expect(call('signal', { name: 'confetti' })).rejects.toThrow('handoff');
    await expect(call('signal', { name: 'handoff', payload: { x: 'x'.repeat(20_000) } })).rejects.toThrow('at most');
  });
});

describe('ragSearch', () => {
  it('numbers and cites the passages', async () => {
    const call = toolsOn(null, {}, { search: async (query) => [{ source: 'a.md', text: `about ${query}` }] });
    expect(await call('ragSearch', { query: '料金' })).toEqual({
      text: '[1] a.md\nabout 料金',
      citations: [{ source: 'a.md', text: 'about 料金' }],
    });
  });

  it('tells a missing index from an empty result', async () => {
    await expect(toolsOn(null)('ragSearch', { query: 'x' })).rejects.toThrow('not been indexed');
    expect((await toolsOn(null, {}, { search: async () => [] })('ragSearch', { query: 'x' })).text).toMatch(/^No pass/);
  });
});

import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { mergeSetups } from './merge';

const prompt = (...lines: string[]): { systemPrompt: string } => ({ systemPrompt: lines.join('\n') });

describe('a three-way merge', () => {
  it('keeps both sides’ changes to fields, tools and topics', () => {
    const base = { model: null, timeoutMs: 1, tools: ['read', 'grep'], topics: [{ name: 'a', table: 'a.csv' }] };
    const main = { ...base, model: 'big', tools: ['read', 'ls'], topics: [{ name: 'a', table: 'b.csv' }] };
    const branch = { ...base, timeoutMs: 2, tools: ['read', 'grep', 'bash'], topics: [...base.topics, { name: '7' }] };
    expect(mergeSetups(base, main, branch)).toEqual({
      conflicts: [],
      merged: { model: 'big', timeoutMs: 2, tools: ['read', 'ls', 'bash'], topics: [...main.topics, { name: '7' }] },
    });
  });

  it('keeps edits to separate parts of the prompt', async () => {
    const part = fc.array(fc.integer({ min: 0, max: 5 }), { maxLength: 6 });
    const property = fc.property(fc.tuple(part, part, part, part), (parts) => {
      const [top = [], newTop = [], end = [], newEnd = []] = parts.map((lines, i) =>
        lines.map((n) => `${i >> 1}.${n}`),
      );
      const { merged, conflicts } = mergeSetups(
        prompt(...top, '-', '=', ...end),
        prompt(...newTop, '-', '=', ...end),
        prompt(...top, '-', '=', ...newEnd),
      );
      expect([merged, conflicts]).toEqual([prompt(...newTop, '-', '=', ...newEnd), []]);
    });
    await fc.assert(property, { seed: 1 });
  });

  it('takes an edit that both sides made once', () => {
    const { merged } = mergeSetups(prompt('a', 'b', 'c'), prompt('a', 'b', 'c', 'd'), prompt('A', 'b', 'c', 'd'));
    expect(merged).toEqual(prompt('A', 'b', 'c', 'd'));
  });

  it.each([
    [prompt('a', 'b'), prompt('x', 'b'), prompt('y', 'b'), 'systemPrompt'],
    [prompt('a'), prompt('a', 'x'), prompt('a', 'y'), 'systemPrompt'],
    [{ model: null }, { model: 'x' }, { model: 'y' }, 'model'],
    [{ topics: [{ name: 't', table: 'a' }] }, { topics: [] }, { topics: [{ name: 't', table: 'b' }] }, 'topics.t'],
  ])('names a field that both changed: %j', (base, main, branch, path) => {
    expect(mergeSetups(base, main, branch).conflicts).toEqual([path]);
  });
});

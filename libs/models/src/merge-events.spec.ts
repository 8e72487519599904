import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { mergeTextEvents } from './merge-events';

const event = (choice, rest = {}) => `data: ${JSON.stringify({ choices: [choice], ...rest })}\n\n`;
const piece = (content) => event({ delta: { content, refusal: null }, finish_reason: null });
const OTHERS = [
  event({ delta: { content: 'a', reasoning_content: 'b' } }),
  event({ delta: { content: 'a', tool_calls: [{ index: 0 }] } }),
  event({ delta: { content: 'a' }, finish_reason: 'stop' }),
  event({ delta: { content: 'a' } }, { usage: { prompt_tokens: 1 } }),
  event({ delta: { content: 'a' }, usage: { prompt_tokens: 1 } }),
  event({ delta: { content: 'a' } }, { error: { message: 'b' } }),
  'data: {"content": broken\n\n',
  ': comment\n\n',
  'data: [DONE]\n\n',
];

/** The stream as a reader takes it: the text of plain events, and every other event as it stands. */
const meaning = (stream) =>
  stream
    .split(/(?<=\n\n)/)
    .map((one) => (!one || OTHERS.includes(one) ? one : JSON.parse(one.slice(6)).choices[0].delta.content))
    .join('');

test('joining keeps the text, and every other event in its place', () => {
  const anyEvent = fc.oneof(fc.string({ unit: 'binary' }).map(piece), fc.constantFrom(...OTHERS));
  fc.assert(
    fc.property(fc.array(anyEvent), (events) => {
      expect(meaning(mergeTextEvents(events.join('')))).toBe(meaning(events.join('')));
    }),
    { seed: 1 },
  );
});

test('a run of text becomes one event, with an emoji that was split between two', () => {
  expect(mergeTextEvents(['a', '\ud83d', '\ude00'].map(piece).join(''))).toBe(
    event({ index: 0, delta: { content: 'a😀' } }),
  );
});

test('CRLF line ends and an unfinished event are left alone', () => {
  for (const stream of [piece('a').replaceAll('\n', '\r\n').repeat(2), piece('a').trim()]) {
    expect(mergeTextEvents(stream)).toBe(stream);
  }
});

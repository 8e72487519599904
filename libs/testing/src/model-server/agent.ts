import { readDirectives } from './directives';
import { type ChatRequest, messageText, type Reply } from './wire';

const JAPANESE = /[\u3040-\u30ff\u4e00-\u9fff]/;

/** A model that follows the directives of the last user message, and marks each answer as good or bad for the judge. */
export function scriptedAgent(): (request: ChatRequest) => Reply {
  const timesAsked = new Map<string, number>();

  function patternSaysBad(pattern: string, question: string): boolean {
    const times = timesAsked.get(question) ?? 0;
    timesAsked.set(question, times + 1);
    return pattern[times % pattern.length] === '0';
  }

  return ({ model, messages }) => {
    const asked = messages.findLastIndex(({ role }) => role === 'user');
    const prompt = messageText(messages[asked]);
    const results = messages.slice(asked).filter(({ role }) => role === 'tool');
    const { http, tool, loop, bad, pattern, think, say, big, nul, echo, cut, stall } = readDirectives(prompt);

    if (http) return { status: Number(http[0]) };
    const nextCall = tool?.[loop ? 0 : results.length];
    if (nextCall) {
      const [name = ''] = nextCall.split(/\s/, 1);
      return { text: 'INTERMEDIATE-TEXT', call: { name, arguments: nextCall.slice(name.length).trim() || '{}' } };
    }

    const isBad =
      bad?.some((only) => only === '' || only === model) ||
      (pattern?.[0] && patternSaysBad(pattern[0], `${model} ${prompt}`));
    const filler = JAPANESE.test(prompt)
      ? 'ご質問への回答はこちらのとおりです。'
      : 'This is the answer to your question. ';
    let text = think ? '<think>PRIVATE-REASONING</think>' : '';
    text += say?.[0] ?? filler.repeat(10);
    if (big) text += filler.repeat(Math.ceil((Number(big[0]) * 1024) / Buffer.byteLength(filler)));
    if (nul) text += '\u0000\ud83d';
    if (echo) text += results.map(messageText).join('\n');
    text += ` MARK-${isBad ? 'BAD' : 'GOOD'}-${messages.filter(({ role }) => role === 'user').length}`;
    return { text, fault: stall ? 'stall' : cut && 'cut' };
  };
}

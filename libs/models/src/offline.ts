import type { AssistantMessage, Context, JsonObject, ToolCall } from '@earendil-works/pi-ai';
import { getCurrentSystemPrompt, getCurrentTools, normalizeContext } from '@earendil-works/pi-ai/utils/transcript';
import { type FrozenModel, type Message, say, type ToolName } from '@pxchat/contracts';
import { escapeRegExp } from 'es-toolkit';
import type { ModelClient } from './call';
import { assistantMessage, textOf } from './messages';
import { errandStep } from './offline-errands';
import { bestMatch, bestParagraph, keywordsOf, QUERY_CHARS } from './quoting';
import { NO_TOKENS } from './usage';

const NO_TOOLS = say(
  'The offline model answers only by searching, and this agent setup has no search tool.',
  'オフラインモデルは検索結果から回答しますが、このエージェント設定には検索ツールがありません。',
);
const NOT_FOUND = say('I could not find that in the documents.', '資料の中に該当する情報が見つかりませんでした。');
const CANNOT_JUDGE = {
  message: 'The offline model cannot judge. Use a real model, or match grading',
  transient: false,
};

const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;
const FIRST_PASSAGE = /^\[1\] .*\n([^]*?)(?:\n\n\[2\] |$)/;
const GREP_LINE = /^(\/sources\/.*?):\d+:(.*)$/gm;
const CUT_NOTICE = /\n\[Cut: .*\s*$/;

/** The matched lines of each file in the output of `grep`. */
function linesByFile(outputs: string[]): [path: string, lines: string][] {
  const files = new Map<string, Set<string>>();
  for (const [, path = '', line = ''] of outputs.join('\n').matchAll(GREP_LINE)) {
    files.set(path, (files.get(path) ?? new Set<string>()).add(line));
  }
  return Array.from(files, ([path, lines]) => [path, [...lines].join('\n\n')]);
}

/** The next step of a search, worked out afresh from the conversation: tool calls, or the answer. */
function nextStep(context: Context): string | AssistantMessage['content'] {
  const { messages } = normalizeContext(context);
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const question = turn[0] ? textOf(turn[0]) : '';
  const tools = new Set(getCurrentTools(messages).map(({ name }) => name));
  const inLanguage = (message: Message): string => (JAPANESE.test(question) ? message.ja : message.en);

  const keywords = keywordsOf(question);
  const outputs = (name: ToolName): string[] =>
    turn.flatMap((message) => {
      if (message.role !== 'toolResult' || message.toolName !== name) return [];
      return message.isError ? '' : textOf(message).replace(CUT_NOTICE, '');
    });
  const call = (name: ToolName, inputs: JsonObject[]): ToolCall[] =>
    inputs.map((input, index) => ({ type: 'toolCall', id: `${name}-${index}`, name, arguments: input }));

  const errand = errandStep({ question, systemPrompt: getCurrentSystemPrompt(messages), tools, outputs });
  if (errand) return typeof errand === 'string' ? errand : call(errand.tool, errand.inputs);
  if (!tools.has('ragSearch') && !tools.has('grep')) return inLanguage(NO_TOOLS);

  if (tools.has('ragSearch')) {
    const [passages] = outputs('ragSearch');
    if (passages === undefined) return call('ragSearch', [{ query: question.slice(0, QUERY_CHARS) }]);
    const quote = bestParagraph(FIRST_PASSAGE.exec(passages)?.[1] ?? '', keywords);
    if (quote) return quote;
  }
  if (!tools.has('grep') || keywords.length === 0) return inLanguage(NOT_FOUND);

  const matches = outputs('grep');
  // One search for each word, so that a common word cannot fill the capped output and hide a rare one.
  if (matches.length === 0)
    return call(
      'grep',
      keywords.map((word) => ({ pattern: escapeRegExp(word), ignoreCase: true })),
    );
  const files = linesByFile(matches);
  const best =
    files[
      bestMatch(
        files.map(([, lines]) => lines),
        keywords,
      ) ?? 0
    ];
  if (!best) return inLanguage(NOT_FOUND);

  const [path, lines] = best;
  const [file] = outputs('read');
  if (file === undefined && tools.has('read')) return call('read', [{ path }]);
  return bestParagraph(file || lines, keywords) ?? inLanguage(NOT_FOUND);
}

/** The built-in model: it searches with the tools it is given and quotes the best passage, with no network or cost. */
export function offlineClient(model: FrozenModel): ModelClient {
  return {
    model,
    async complete({ context, output }, control) {
      control.signal.throwIfAborted();
      control.beforeCall?.();
      const message = assistantMessage(model, output ? [] : nextStep(context));
      return { message, failure: output ? CANNOT_JUDGE : null, tokens: NO_TOKENS, costUsd: 0, ms: 0 };
    },
  };
}

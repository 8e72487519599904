import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { ProviderApi } from '@pxchat/contracts';
import { PROVIDER_KEY, startProviderServer } from '@pxchat/testing';
import { openModel, textOf, userMessage } from './index';
import { ask, CALL_USD, profile } from './models.fixture';

let server;
beforeAll(async () => void (server = await startProviderServer()));
beforeEach(() => void (server.requests.length = server.replies.length = 0));
afterAll(() => server.close());

const open = (api, parameters = {}) =>
  openModel(profile(server.baseUrl(api), { api, model: 'm', parameters }), PROVIDER_KEY);
const sent = () => server.requests.at(-1).body;

describe.each(ProviderApi.options)('%s', (api) => {
  test('answers with the key, and bills cached and reasoning tokens once each', async () => {
    server.replies.push({ text: '基本料金は千円です' });
    const reply = await ask(open(api), 'How much?');
    expect(reply).toMatchObject({ failure: null, tokens: { input: 100, cached: 900, cacheWrite: 0, output: 100 } });
    expect(reply.costUsd).toBeCloseTo(CALL_USD, 10);
    expect(textOf(reply.message)).toBe('基本料金は千円です');
    expect(JSON.stringify(server.requests[0].headers)).toContain(PROVIDER_KEY);
  });

  test('asks again after a stream that ends early', async () => {
    server.replies.push({ text: 'Half', cut: true }, { text: 'Whole' });
    const reply = await ask(open(api), 'Hello');
    expect([reply.failure, textOf(reply.message)]).toEqual([null, 'Whole']);
  });

  test('halts on a rejected key without repeating it', async () => {
    const message = `Incorrect API key: ${PROVIDER_KEY}`;
    server.replies.push({ status: 401, body: { message, error: { message } } });
    const { reason } = await ask(open(api), 'Hello').catch((halt) => halt);
    expect(reason.code).toBe('auth');
    expect(reason.message.en).toContain('Incorrect API key: [key]');
  });
});

const schema = {
  type: 'object',
  properties: { score: { type: 'integer', enum: [1, 2] } },
  required: ['score'],
  additionalProperties: false,
};
const output = { name: 'give_verdict', description: 'Gives the verdict.', schema };
const tool = { name: 'lookup', description: 'Looks up.', parameters: schema };

const DOCUMENTED = [
  {
    api: 'openai-completions',
    key: { authorization: `Bearer ${PROVIDER_KEY}` },
    plain: {
      model: 'm',
      messages: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: 'Hello' },
      ],
      stream: true,
      stream_options: { include_usage: true },
    },
    tuned: { temperature: 0, max_completion_tokens: 50 },
    reasoning: { reasoning_effort: 'low' },
    bySchema: { response_format: { type: 'json_schema', json_schema: { name: 'give_verdict', strict: true, schema } } },
    byTool: {
      tool_choice: 'required',
      tools: [{ type: 'function', function: { name: 'give_verdict', parameters: schema } }],
    },
    toolResult: /"role":"tool","content":"FOUND","tool_call_id":"call00001"/,
  },
  {
    api: 'openai-responses',
    key: { authorization: `Bearer ${PROVIDER_KEY}` },
    plain: {
      model: 'm',
      input: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: [{ type: 'input_text', text: 'Hello' }] },
      ],
      stream: true,
      store: false,
    },
    tuned: { temperature: 0, max_output_tokens: 50 },
    reasoning: { reasoning: { effort: 'low' } },
    bySchema: { text: { format: { type: 'json_schema', name: 'give_verdict', strict: true, schema } } },
    byTool: { tool_choice: 'required', tools: [{ type: 'function', name: 'give_verdict', parameters: schema }] },
    toolResult: /"encrypted_content":"SIGNATURE".*"type":"function_call_output","call_id":"call_1","output":"FOUND"/,
  },
  {
    api: 'anthropic-messages',
    key: { 'x-api-key': PROVIDER_KEY, 'anthropic-version': '2023-06-01' },
    plain: {
      model: 'm',
      system: [{ type: 'text', text: 'Be brief.' }],
      messages: [{ role: 'user', content: 'Hello' }],
      max_tokens: 8192,
      stream: true,
    },
    tuned: { temperature: 0, max_tokens: 50 },
    reasoning: { thinking: { type: 'enabled', budget_tokens: expect.any(Number) } },
    bySchema: { output_config: { format: { type: 'json_schema', schema } } },
    byTool: {
      tool_choice: { type: 'any' },
      tools: [{ name: 'give_verdict', input_schema: { properties: schema.properties } }],
    },
    toolResult: /"signature":"SIGNATURE".*"type":"tool_result","tool_use_id":"toolu_1","content":"FOUND"/,
  },
  {
    api: 'google-generative-ai',
    key: { 'x-goog-api-key': PROVIDER_KEY },
    plain: {
      systemInstruction: { role: 'user', parts: [{ text: 'Be brief.' }] },
      contents: [{ role: 'user', parts: [{ text: 'Hello' }] }],
      generationConfig: {},
    },
    tuned: { generationConfig: { temperature: 0, maxOutputTokens: 50 } },
    reasoning: { generationConfig: { thinkingConfig: { includeThoughts: true } } },
    bySchema: { generationConfig: { responseMimeType: 'application/json', responseJsonSchema: schema } },
    byTool: {
      toolConfig: { functionCallingConfig: { mode: 'ANY' } },
      tools: [{ functionDeclarations: [{ name: 'give_verdict', parametersJsonSchema: schema }] }],
    },
    toolResult: /"thoughtSignature":"SIGNATUREAAA".*"functionResponse":\{"name":"lookup","response":\{"output":"FOUND"/,
  },
];

describe.each(DOCUMENTED)(
  'a request to $api',
  ({ api, key, plain, tuned, reasoning, bySchema, byTool, toolResult }) => {
    test('holds no parameter that the profile does not set', async () => {
      await ask(open(api), '', {}, { context: { systemPrompt: 'Be brief.', messages: [userMessage('Hello')] } });
      expect(sent()).toEqual(plain);
      expect(server.requests[0].headers).toMatchObject(key);
      expect(Object.keys(server.requests[0].headers).filter((name) => /stainless|api-client/.test(name))).toEqual([]);
    });

    test('holds the parameters that it does set', async () => {
      await ask(open(api, { temperature: 0, maxTokens: 50, extra: { own: { field: 1 } } }), 'Hello');
      expect(sent()).toMatchObject({ ...tuned, own: { field: 1 } });
      await ask(open(api, { reasoning: 'low' }), 'Hello');
      expect(sent()).toMatchObject(reasoning);
    });

    test('asks for a verdict by a JSON schema, or by a forced tool call', async () => {
      server.replies.push({ text: '{"score":2}' }, { call: { name: 'give_verdict', arguments: { score: 4.5 } } });
      expect(textOf((await ask(open(api), 'Grade', {}, { output })).message)).toBe('{"score":2}');
      expect(sent()).toMatchObject(bySchema);
      const { message } = await ask(open(api, { structuredOutput: 'tool' }), 'Grade', {}, { output });
      expect(sent()).toMatchObject(byTool);
      // Not rounded into a score that would be valid.
      expect(message.content).toContainEqual(expect.objectContaining({ arguments: { score: 4.5 } }));
    });

    test('returns a tool’s result, with the signed reasoning that led to the call', async () => {
      const client = open(api, { reasoning: 'low' });
      server.replies.push({ reasoning: 'I should look.', call: { name: 'lookup', arguments: { score: 1 } } });
      const context = { messages: [userMessage('Look')], tools: [tool] };
      const { message } = await ask(client, '', {}, { context });
      expect(message.content[0]).toMatchObject({ type: 'thinking', thinking: 'I should look.' });
      const { id } = message.content.find(({ type }) => type === 'toolCall');
      const content = [{ type: 'text', text: 'FOUND' }];
      context.messages.push(message, {
        role: 'toolResult',
        toolCallId: id,
        toolName: 'lookup',
        content,
        isError: false,
      });
      await ask(client, '', {}, { context });
      expect(JSON.stringify(sent())).toMatch(toolResult);
    });
  },
);

test('Anthropic is told the bounds of a schema in words, and a reasoning judge is not forced', async () => {
  const bounded = { ...schema, properties: { score: { type: 'integer', minimum: 1 } } };
  await ask(open('anthropic-messages'), 'Grade', {}, { output: { ...output, schema: bounded } });
  expect(sent().output_config.format.schema.properties.score).toEqual({
    type: 'integer',
    description: '{"minimum":1}',
  });
  await ask(open('anthropic-messages', { reasoning: 'low', structuredOutput: 'tool' }), 'Grade', {}, { output });
  expect(sent().tool_choice).toBeUndefined();
});

test.each([
  ['openai-responses', 429, { code: 'insufficient_quota', message: 'You exceeded your current quota' }, 'quota'],
  ['anthropic-messages', 400, { message: 'Your credit balance is too low to access the Anthropic API.' }, 'quota'],
  ['google-generative-ai', 400, { message: 'API key not valid.', details: [{ reason: 'API_KEY_INVALID' }] }, 'auth'],
  [
    'google-generative-ai',
    429,
    { details: [{ violations: [{ quotaId: 'GenerateRequestsPerDayPerProject' }] }] },
    'quota',
  ],
])('%s halts on its own %i', async (api, status, error, code) => {
  server.replies.push({ status, body: { error } });
  await expect(ask(open(api), 'Hello')).rejects.toMatchObject({ reason: { code } });
  expect(server.requests).toHaveLength(1);
});

test('an overloaded Anthropic is asked again, and a request that Bedrock refuses is not', async () => {
  server.replies.push({ status: 529, body: { type: 'error', error: { type: 'overloaded_error' } } });
  expect((await ask(open('anthropic-messages'), 'Hello')).failure).toBeNull();
  server.replies.push({
    status: 400,
    body: { message: 'Too long' },
    headers: { 'x-amzn-errortype': 'ValidationException' },
  });
  expect((await ask(open('bedrock-converse-stream'), 'Hello')).failure).toEqual({
    message: expect.stringContaining('Too long'),
    transient: false,
  });
});

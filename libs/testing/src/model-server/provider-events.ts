// The streamed replies of each provider, after its API reference. Each reports 1,000 prompt tokens, 900 of them
// cached, and 100 output tokens, 60 of them reasoning, in the way that this provider counts them.

/** What a model says in one reply: text or a tool call, after any reasoning. */
export interface Said {
  reasoning?: string;
  text?: string;
  call?: { name: string; arguments: object };
}

export type ProviderEvent = Record<string, unknown>;

export function chatCompletion({ reasoning, text, call }: Said): ProviderEvent[] {
  const chunk = (delta: object, reason: string | null = null): ProviderEvent => ({
    id: 'chatcmpl-1',
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta, finish_reason: reason }],
    usage: null,
  });
  const tool = call && { index: 0, id: 'call00001', type: 'function' };
  return [
    chunk({ role: 'assistant', content: '', refusal: null }),
    ...(reasoning ? [chunk({ reasoning_content: reasoning })] : []),
    ...Array.from(text ?? '', (content) => chunk({ content })),
    ...(call
      ? [chunk({ tool_calls: [{ ...tool, function: { ...call, arguments: JSON.stringify(call.arguments) } }] })]
      : []),
    chunk({}, call ? 'tool_calls' : 'stop'),
    {
      choices: [],
      usage: {
        prompt_tokens: 1000,
        completion_tokens: 100,
        total_tokens: 1100,
        prompt_tokens_details: { cached_tokens: 900 },
        completion_tokens_details: { reasoning_tokens: 60 },
      },
    },
  ];
}

export function responses({ reasoning, text, call }: Said): ProviderEvent[] {
  const thought = {
    type: 'reasoning',
    id: 'rs_1',
    encrypted_content: 'SIGNATURE',
    summary: [{ type: 'summary_text', text: reasoning }],
  };
  const item = call
    ? {
        type: 'function_call',
        id: 'fc_1',
        call_id: 'call_1',
        name: call.name,
        arguments: JSON.stringify(call.arguments),
      }
    : { type: 'message', id: 'msg_1', role: 'assistant', content: [{ type: 'output_text', text, annotations: [] }] };
  const output = reasoning ? [thought, item] : [item];
  const usage = {
    input_tokens: 1000,
    input_tokens_details: { cached_tokens: 900 },
    output_tokens: 100,
    output_tokens_details: { reasoning_tokens: 60 },
    total_tokens: 1100,
  };
  return [
    { type: 'response.created', response: { id: 'resp_1', status: 'in_progress' } },
    ...output.flatMap((whole, index) => [
      { type: 'response.output_item.added', output_index: index, item: { ...whole, content: [], summary: [] } },
      { type: 'response.output_item.done', output_index: index, item: { ...whole, status: 'completed' } },
    ]),
    { type: 'response.completed', response: { id: 'resp_1', status: 'completed', output, usage } },
  ];
}

export function anthropic({ reasoning, text, call }: Said): ProviderEvent[] {
  const thought = [
    { type: 'thinking', thinking: '' },
    { type: 'thinking_delta', thinking: reasoning },
    { type: 'signature_delta', signature: 'SIGNATURE' },
  ];
  const block = call
    ? [
        { type: 'tool_use', id: 'toolu_1', name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.arguments) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ];
  const usage = { input_tokens: 100, cache_read_input_tokens: 900, cache_creation_input_tokens: 0, output_tokens: 1 };
  return [
    {
      type: 'message_start',
      message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'm', content: [], usage },
    },
    { type: 'ping' },
    ...(reasoning ? [thought, block] : [block]).flatMap(([start, ...deltas], index) => [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 100 } },
    { type: 'message_stop' },
  ];
}

export function gemini({ reasoning, text, call }: Said): ProviderEvent[] {
  const candidate = (part: object): object => ({ index: 0, content: { role: 'model', parts: [part] } });
  const part = call
    ? { functionCall: { name: call.name, args: call.arguments }, thoughtSignature: 'SIGNATUREAAA' }
    : { text };
  return [
    ...(reasoning ? [{ candidates: [candidate({ text: reasoning, thought: true })] }] : []),
    { candidates: [candidate(part)] },
    {
      candidates: [{ ...candidate({ text: '' }), finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: 1000,
        cachedContentTokenCount: 900,
        candidatesTokenCount: 40,
        thoughtsTokenCount: 60,
        totalTokenCount: 1100,
      },
    },
  ];
}

// The rest give text alone.

export function interactions({ text }: Said): ProviderEvent[] {
  const usage = {
    total_input_tokens: 1000,
    total_cached_tokens: 900,
    total_output_tokens: 40,
    total_thought_tokens: 60,
  };
  return [
    { event_type: 'step.start', index: 0, step: { type: 'model_output' } },
    { event_type: 'step.delta', index: 0, delta: { type: 'text', text } },
    { event_type: 'step.stop', index: 0 },
    { event_type: 'interaction.completed', interaction: { id: 'i1', status: 'completed', usage } },
  ];
}

export function piMessages({ text }: Said): ProviderEvent[] {
  const usage = { input: 100, cacheRead: 900, cacheWrite: 0, output: 100, totalTokens: 1100, cost: {} };
  return [
    { type: 'text_start', contentIndex: 0 },
    { type: 'text_end', contentIndex: 0, content: text },
    { type: 'done', reason: 'stop', usage },
  ];
}

export function bedrock({ text }: Said): ProviderEvent[] {
  return [
    { type: 'messageStart', role: 'assistant' },
    { type: 'contentBlockDelta', contentBlockIndex: 0, delta: { text } },
    { type: 'contentBlockStop', contentBlockIndex: 0 },
    { type: 'messageStop', stopReason: 'end_turn' },
    { type: 'metadata', usage: { inputTokens: 100, cacheReadInputTokens: 900, outputTokens: 100, totalTokens: 1100 } },
  ];
}

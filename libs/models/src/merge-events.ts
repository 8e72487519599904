interface Chunk {
  usage?: unknown;
  choices?: { finish_reason?: unknown; usage?: unknown; delta?: Record<string, unknown> }[];
}

const DATA = 'data: ';

/** The text of a chat-completion event that carries a piece of the answer and nothing else. */
function pieceIn(event: string): string | undefined {
  if (!event.startsWith(DATA) || !event.includes('"content"') || event.includes('"error"')) return undefined;
  try {
    const { usage, choices } = JSON.parse(event.slice(DATA.length)) as Chunk;
    const { finish_reason: finish, delta: { content, role, ...rest } = {} } = choices?.[0] ?? {};
    const isPlain =
      !usage &&
      !choices?.[0]?.usage &&
      !finish &&
      choices?.length === 1 &&
      Object.values(rest).every((value) => value === null);
    return isPlain && typeof content === 'string' ? content : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Joins each run of plain text events in a finished chat-completion stream into one, and leaves all else as it is.
 * A reply has an event for every token, and each costs far more in the layers of OpenAI's client and Pi than here.
 */
export function mergeTextEvents(stream: string): string {
  let merged = '';
  let text = '';
  const events = stream.split('\n\n');
  // What follows the last blank line is no whole event.
  const tail = events.pop() ?? '';
  const flush = (): void => {
    if (text) merged += `${DATA}{"choices":[{"index":0,"delta":{"content":${JSON.stringify(text)}}}]}\n\n`;
    text = '';
  };
  for (const event of events) {
    const piece = pieceIn(event);
    if (piece === undefined) {
      flush();
      merged += `${event}\n\n`;
    } else text += piece;
  }
  flush();
  return merged + tail;
}

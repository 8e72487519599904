import type { Socket } from 'node:net';

/** AuthenticationOk, then ReadyForQuery. The socket lies in a private folder, so whoever reaches it is let in. */
const WELCOME = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I', 'latin1');
/** Query and Sync each end a statement. */
const STATEMENT_ENDS = ['Q', 'S'];
const TERMINATE = 'X';

/**
 * Speaks Postgres's protocol to one client. Its messages are held back until they make a whole statement,
 * so that those of two clients never mix in the one session behind `execute`.
 */
export async function serveClient(socket: Socket, execute: (statement: Buffer) => Promise<Uint8Array>): Promise<void> {
  let statement: Buffer[] = [];
  for await (const { type, bytes } of messagesOf(socket)) {
    if (type === TERMINATE) return;
    if (type === null) {
      socket.write(WELCOME);
      continue;
    }
    statement.push(bytes);
    if (!STATEMENT_ENDS.includes(type)) continue;
    socket.write(await execute(Buffer.concat(statement)));
    statement = [];
  }
}

/** A message is a type byte and a length that counts itself. The first, the startup message, has no type. */
async function* messagesOf(socket: AsyncIterable<Buffer>): AsyncGenerator<{ type: string | null; bytes: Buffer }> {
  let chunks: Buffer[] = [];
  let received = 0;
  let typeBytes = 0;
  let needed = 4;
  for await (const chunk of socket) {
    chunks.push(chunk);
    received += chunk.length;
    if (received < needed) continue;
    let rest = Buffer.concat(chunks);
    for (;;) {
      needed = rest.length < typeBytes + 4 ? typeBytes + 4 : typeBytes + rest.readUInt32BE(typeBytes);
      if (rest.length < needed) break;
      yield { type: typeBytes ? rest.toString('latin1', 0, 1) : null, bytes: rest.subarray(0, needed) };
      rest = rest.subarray(needed);
      typeBytes = 1;
    }
    chunks = [rest];
    received = rest.length;
  }
}

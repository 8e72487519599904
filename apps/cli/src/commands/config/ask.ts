import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import type { Message } from '@pxchat/contracts';
import { local } from '../../text';

/** Asks a person at a terminal. Elsewhere the answer is empty, so that a script fails instead of waiting. */
export async function ask(question: Message, { isSecret = false } = {}): Promise<string> {
  if (!process.stdin.isTTY) return '';
  const prompt = `${local(question)}: `;
  const output = isSecret ? new Writable({ write: (_, __, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  if (isSecret) process.stderr.write(prompt);
  try {
    return await lines.question(prompt);
  } finally {
    lines.close();
    if (isSecret) process.stderr.write('\n');
  }
}

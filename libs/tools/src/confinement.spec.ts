import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { folderOf, toolsOn, type Call } from './fixtures';
import type { Command, Exit } from './threads/bash.thread';
import { ThreadPool } from './threads/pool';

const outside = folderOf({ 'private.csv': 'word\nHIDDEN\n' });
const sourcesDir = folderOf({ 'a.txt': 'original\n', 'many.txt': `${'a'.repeat(100_000)}!\n` });
symlinkSync(join(outside, 'private.csv'), join(sourcesDir, 'link.csv'));
symlinkSync(outside, join(sourcesDir, 'door'));
const call = toolsOn(sourcesDir);

/** What the model is shown, whether the call works or fails. */
function shown(...args: Parameters<Call>): Promise<string> {
  return call(...args).then(({ text }) => text, String);
}

describe('no tool reads outside /sources', () => {
  const paths = [
    join(outside, 'private.csv'),
    `../${basename(outside)}/private.csv`,
    `/sources/../${basename(outside)}/private.csv`,
    'link.csv',
    'door/private.csv',
  ];

  it.each(paths.entries().toArray())('by path %i', async (_, path) => {
    const refused = /outside \/sources|does not exist/;
    await expect(call('read', { path })).rejects.toThrow(refused);
    await expect(call('ls', { path })).rejects.toThrow(refused);
    await expect(call('find', { path })).rejects.toThrow(refused);
    await expect(call('grep', { pattern: '.', path })).rejects.toThrow(refused);
    await expect(call('bash', { command: `cat ${path}` })).rejects.toThrow('No such file');
    const query = toolsOn(sourcesDir, { topics: [{ name: 't', table: path, fields: { word: {} } }] });
    await expect(query('query', { topic: 't', dimensions: ['word'] })).rejects.toThrow(refused);
  });

  it('by searching through a link', async () => {
    expect(await shown('grep', { pattern: 'HIDDEN' })).toBe('No matches.');
    expect(await shown('bash', { command: 'grep -R HID /; cat door/*' })).not.toContain('HIDDEN');
  });

  it('from the environment', async () => {
    process.env.CONFINED_API_KEY = 'HIDDEN';
    const text = await shown('bash', { command: 'env; echo $CONFINED_API_KEY' });
    delete process.env.CONFINED_API_KEY;
    expect(text).toContain('PATH=');
    expect(text).not.toContain('HIDDEN');
  });
});

describe('the shell', () => {
  it.each([
    'echo changed > a.txt',
    'echo changed >> /sources/a.txt',
    'echo new > b.txt',
    'sed -i s/original/changed/ a.txt',
    `awk 'BEGIN { print "changed" > "a.txt" }'`,
    'sort -o a.txt many.txt',
    'find . -name a.txt -delete',
    'rm a.txt',
    'echo new > door/b.txt',
  ])('writes nothing with: %s', async (command) => {
    await expect(call('bash', { command })).rejects.toThrow();
    expect(readdirSync(sourcesDir).sort()).toEqual(['a.txt', 'door', 'link.csv', 'many.txt']);
    expect(readFileSync(join(sourcesDir, 'a.txt'), 'utf8')).toBe('original\n');
    expect(readdirSync(outside)).toEqual(['private.csv']);
  });

  it('keeps nothing that it writes elsewhere, on the host or for the next call', async () => {
    const path = join(outside, 'b.txt');
    await shown('bash', { command: `echo new > ${path}` });
    expect(existsSync(path)).toBe(false);
    await expect(call('bash', { command: `cat ${path}` })).rejects.toThrow('No such file');
  });

  it('does not reach the network or start a process', async () => {
    let connections = 0;
    const server = createServer((socket) => {
      connections++;
      socket.destroy();
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    try {
      for (const command of [`curl http://127.0.0.1:${port}`, `wget http://127.0.0.1:${port}`, 'node -v']) {
        await expect(call('bash', { command })).rejects.toThrow('Exit code 127');
      }
      await shown('bash', { command: `echo hello > /dev/tcp/127.0.0.1/${port}` });
    } finally {
      await once(server.close(), 'close');
    }
    expect(connections).toBe(0);
  });
});

describe('no tool hangs the process', () => {
  const slow = `for i in $(seq 5000); do sed -E 's/(a{1,30}){1,30}b//' many.txt; done`;

  it.each(['while true; do :; done', 'f() { f; }; f', 's=a; while :; do s=$s$s; done'])('ends %s', async (command) => {
    await expect(call('bash', { command })).rejects.toThrow(/too many|exceeded|Stopped/);
    expect(await shown('bash', { command: 'echo alive' })).toBe('alive\n');
  });

  it('answers a regex that would backtrack for ever', async () => {
    expect(await shown('grep', { pattern: '^(a+)+$' })).toBe('No matches.');
    expect(await shown('find', { pattern: `${'*a'.repeat(200)}*b` })).toBe('No files found.');
  });

  it('ends a busy thread at its deadline', async () => {
    const pool = new ThreadPool<Command, Exit>('bash', 1500);
    const job = pool.run({ command: slow, sourcesDir, maxChars: 10 }, new AbortController().signal);
    await expect(job).rejects.toThrow('Stopped after 1.5 seconds');
  });

  it('ends busy and waiting calls with their turn, and goes on serving', async () => {
    const turn = AbortSignal.timeout(500);
    const calls = await Promise.allSettled(Array.from({ length: 6 }, () => call('bash', { command: slow }, turn)));
    expect(calls.map(({ status }) => status)).toEqual(Array(6).fill('rejected'));
    expect(await shown('bash', { command: 'echo alive' })).toBe('alive\n');
  });
});

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { loaderOf } from './loader';

const folder = mkdtempSync(join(tmpdir(), 'pxchat-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

const LOADER = '/lib/ld-linux-aarch64.so.1';

/** An ELF file whose second segment is of this type and holds the loader's path. */
function program(type, offset) {
  const bytes = Buffer.alloc(8192, 'x').fill(0, 0, 200);
  bytes.write('\x7fELF\x02\x01');
  bytes.writeUInt32LE(64, 32);
  bytes.writeUInt16LE(56, 54);
  bytes.writeUInt16LE(2, 56);
  bytes.writeUInt32LE(type, 120);
  bytes.writeUInt32LE(offset, 128);
  bytes.write(`${LOADER}\0`, offset);
  return bytes;
}

test.each([
  ['a dynamic program', program(3, 4000), LOADER],
  ['a static program', program(1, 4000), undefined],
  ['a program whose loader is cut off by the header’s end', program(3, 4090), undefined],
  ['a script', `#!/bin/sh\nexec ${LOADER}\0`, undefined],
  ['an empty file', '', undefined],
])('the loader of %s', (_, bytes, loader) => {
  writeFileSync(join(folder, 'program'), bytes);
  expect(loaderOf(join(folder, 'program'))).toBe(loader);
});

test('the Temporal CLI runs the way it is started', () => {
  const cli = process.env.TEMPORAL_CLI_PATH;
  const [command, ...args] = [loaderOf(cli), cli, '--version'].filter(Boolean);
  expect(execFileSync(command, args, { encoding: 'utf8' })).toMatch(/^temporal version/);
});

import { execFile } from 'node:child_process';
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { serve, startModelServer, startStack, Terminal } from '@pxchat/testing';

const PAGES = globSync(['*.md', 'docs/*.md']);
let model;

function blocksOf(page, language) {
  const blocks = readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'));
  return [...blocks].map(([, text]) => text);
}

/** Runs a script in the terminal's folder, where `pxeval` is installed, and stops at its first failure. */
async function shell(terminal, script) {
  const programs = join(terminal.folder, 'node_modules', '.bin');
  mkdirSync(programs, { recursive: true });
  symlinkSync(resolve('bin/pxeval.js'), join(programs, 'pxeval'));
  const env = { ...terminal.env, PATH: [programs, process.env.PATH].join(delimiter) };
  return (await promisify(execFile)('bash', ['-eo', 'pipefail', '-c', script], { cwd: terminal.folder, env })).stdout;
}

beforeAll(async () => (model = await startModelServer()));
afterAll(() => model.close());

test('the README’s commands evaluate a bot, and the Japanese README has the same', async () => {
  const [, commands] = blocksOf('README.md', 'sh');
  expect(blocksOf('README.ja.md', 'sh')[1]).toBe(commands);
  const bot = await serve((_, body, response) => {
    const answer = /bill|card/.test(JSON.parse(body).question) ? 'Here is what I know.' : 'ご案内いたします。';
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ answer: `${answer} MARK-GOOD-1` }));
  });
  const terminal = new Terminal({ env: { npm_config_offline: 'true' } });
  try {
    cpSync('examples/quickstart', join(terminal.folder, 'examples/quickstart'), { recursive: true });
    const setup = 'examples/quickstart/bot.yaml';
    terminal.write(setup, terminal.read(setup).replace('http://localhost:8000', bot.url));
    terminal.write('.env', 'OPENAI_API_KEY=made-up\n');
    const script = commands.replace('https://api.openai.com/v1', model.url).replace('gpt-4.1-mini', 'judge');
    expect(await shell(terminal, script)).toMatch(/3 passed of 3[^]*Gate: pass/);
  } finally {
    await Promise.all([terminal.close(), bot.close()]);
  }
});

test('the guide for coding agents goes from a prompt set to a merged branch', async () => {
  const stack = await startStack();
  const terminal = new Terminal({ server: stack.api });
  try {
    await stack.api.useModels(model.url);
    await stack.api.post('/agents', { name: 'support', setup: { systemPrompt: 'Help.' } });
    const output = await shell(terminal, blocksOf('docs/coding-agents.md', 'sh').join(''));
    expect(output).toContain('"verdict": "inconclusive"');
    expect((await stack.api.get('/agents/support/setup')).setup.systemPrompt).toBe('Answer in two sentences.');
  } finally {
    await Promise.all([terminal.close(), stack.close()]);
  }
});

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(target)) return true;
      return (
        anchor &&
        ![...readFileSync(target, 'utf8').matchAll(/^#+ (.*)/gm)].some(([, heading]) => slug(heading) === anchor)
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

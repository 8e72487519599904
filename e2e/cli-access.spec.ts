import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { Rest, serve, startBrowser, startStack, Terminal } from '@pxchat/testing';
import { startIdentityProvider } from './identity-provider';

let stack, api, idp, browser, admin;
const terminals = [];

function newTerminal(options) {
  const terminal = new Terminal(options);
  terminals.push(terminal);
  return Object.assign(terminal, { file: join(terminal.env.XDG_CONFIG_HOME, 'pxchat-evals', 'config.json') });
}

beforeAll(async () => {
  idp = await startIdentityProvider();
  const env = { ...idp.env, PXCHAT_OIDC_NAME: 'Acme', PXCHAT_OIDC_CLIENT_AUTH: 'basic' };
  [stack, browser] = await Promise.all([startStack({ env, parts: ['api'] }), startBrowser()]);
  api = stack.api;
  idp.register(api.url);
  admin = newTerminal({ server: api });
});
afterEach(() => browser.closeTabs());
afterAll(() => Promise.all([stack, idp, browser, ...terminals].map((part) => part?.close())));

test('an admin adds a person, gives them a key, and takes it away', async () => {
  expect((await admin.run('people add Aiko --role querier --email aiko@example.com')).stdout).toContain(
    `${api.url}/evals/sign-in#px_`,
  );
  const { stdout } = await admin.run('keys create laptop --role querier --person Aiko@example.com');
  const env = { PXCHAT_API_KEY: stdout.trim() };
  await admin.json('people edit Aiko --role viewer');
  expect(await admin.json('whoami', { env })).toMatchObject({ keyScope: 'user', orgRole: 'MEMBER', role: 'viewer' });
  expect(await admin.json('keys revoke laptop')).toMatchObject({ userName: 'Aiko', status: 'revoked' });
  expect(await admin.json('whoami', { env, code: 2 })).toMatchObject({ status: 401 });
});

test('a name that fits two people changes neither', async () => {
  const twins = [await api.post('/people', { name: 'Sato' }), await api.post('/people', { name: 'Sato' })];
  const { code, stderr } = await admin.run('people deactivate Sato');
  expect(code).toBe(2);
  for (const { id } of twins) expect(stderr).toContain(id);
});

test('a profile is saved only with a key that works, privately, and its key is never shown', async () => {
  const terminal = newTerminal();
  const init = `config init team --url ${api.url}/evals --api-key-stdin`;
  await terminal.json(init, { input: 'px_wrong', code: 2 });
  expect(statSync(terminal.file, { throwIfNoEntry: false })).toBeUndefined();

  await terminal.json(init, { input: `${api.token}\n` });
  expect(statSync(terminal.file).mode & 0o777).toBe(0o600);
  expect(await terminal.json('whoami whoami')).toMatchObject({ orgRole: 'ORG_ADMIN' });
  const shown = await terminal.json('config use --local');
  expect(shown).toMatchObject({ defaultProfile: null, profiles: [{ name: 'team', apiEndpoint: api.url }] });
  expect(JSON.stringify(shown)).not.toContain(api.token);

  writeFileSync(terminal.file, `{"apiKey": ${api.token}`);
  const broken = await terminal.run('config show');
  expect(broken).toMatchObject({ code: 2, stderr: expect.stringContaining(terminal.file) });
  expect(broken.stderr).not.toContain('px_');
});

test('login fails at once without a provider or a browser, and one server’s key never goes to another', async () => {
  const requests = [];
  const bare = await serve((request, _, response) => {
    requests.push([request.url, request.headers.authorization]);
    response.end('{"provider":null}');
  });
  const [login, init] = await Promise.all(
    ['login', 'init'].map((verb) => admin.run(`config ${verb} --url ${bare.url}`)),
  );
  await bare.close();
  expect(login).toMatchObject({ code: 3, stderr: expect.stringContaining('no OpenID Connect provider') });
  expect([init.code, requests]).toEqual([2, [['/api/sign-in', undefined]]]);

  const headless = await admin.run('config login', { env: { CI: '1', BROWSER: '' } });
  expect(headless).toMatchObject({ code: 3, stderr: expect.stringContaining('--no-browser') });
});

test('login goes through the provider in a browser, can be denied, and ends with logout', async () => {
  await api.post('/people', { name: 'Noor', email: 'noor@example.com', role: 'querier' });
  const terminal = newTerminal();
  const begin = async () => {
    const command = terminal.start(`config init --auth oauth --url ${api.url} --no-browser`);
    return { finished: command.finished, address: (await command.printed(/http\S+cli-login\S+(?=\n)/))[0] };
  };

  const denied = await begin();
  const port = new URL(denied.address).searchParams.get('port');
  expect((await fetch(`http://127.0.0.1:${port}/callback?code=planted&state=guessed`)).status).toBe(404);
  const tab = await browser.open(api, denied.address, { token: null });
  const { page } = tab;
  tab.allow(/another host: http:\/\/127\.0\.0\.1:/);
  idp.account = { sub: 'noor', email: 'noor@example.com', email_verified: true };
  await page.getByRole('link', { name: 'Acme' }).click();
  await page.getByRole('button', { name: 'Allow' }).waitFor();
  await tab.checkAccessibility();
  await tab.contactSheet('cli-login');
  await page.getByRole('button', { name: 'Deny' }).click();
  expect(await denied.finished).toMatchObject({ code: 3, stderr: expect.stringContaining('denied') });
  await page.getByText('return to the terminal').waitFor();

  const allowed = await begin();
  await page.goto(allowed.address);
  await page.getByRole('button', { name: 'Allow' }).click();
  expect(await allowed.finished).toMatchObject({ code: 0, stdout: expect.stringContaining('Noor (querier)') });

  const withKey = new Rest(api.url, JSON.parse(readFileSync(terminal.file, 'utf8')).profiles.default.apiKey);
  expect(await withKey.get('/me')).toMatchObject({ name: 'Noor' });
  expect(await terminal.json('config logout')).toMatchObject({ defaultProfile: null, profiles: [] });
  expect((await withKey.send('GET', '/me')).status).toBe(401);
});

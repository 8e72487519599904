import { hash } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Rest, startStack } from '@pxchat/testing';
import { startIdentityProvider } from './identity-provider';
import { signedIn, Visitor } from './visitor';

// The name that a proxy with TLS would pass on. Nothing connects to it: every request goes to loopback.
const ORIGIN = 'https://evals.example.com';
let stack, api, idp, whileDown;

const newBrowser = (url = api.url) => new Visitor(url, { host: new URL(ORIGIN).host });
const verified = (sub, email) => ({ sub, email, email_verified: true, name: `Name of ${sub}` });

async function begin(browser, account, returnTo = '/evals') {
  idp.account = account;
  const { headers } = await browser.send('GET', `/api/oidc/start?${new URLSearchParams({ returnTo })}`);
  const { pathname, search } = await idp.authorize(headers.location);
  return pathname + search;
}

async function finish(browser, callback) {
  const { headers } = await browser.send('GET', callback, undefined, { 'sec-fetch-site': 'cross-site' });
  return { page: headers.location, identity: await browser.identity() };
}

async function signIn(account, returnTo) {
  const browser = newBrowser();
  return finish(browser, await begin(browser, account, returnTo));
}

const refused = (reason) => ({ page: `/evals/sign-in?error=${reason}`, identity: null });

beforeAll(async () => {
  idp = await startIdentityProvider();
  const env = {
    ...idp.env,
    PXCHAT_PUBLIC_URL: ORIGIN,
    PXCHAT_OIDC_ALLOWED_DOMAINS: 'Team.example',
    PXCHAT_OIDC_NAME: 'Acme',
  };
  stack = await startStack({ env, parts: ['api', 'api2'] });
  api = stack.api;
  whileDown = await newBrowser().send('GET', '/api/oidc/start');
  idp.register(ORIGIN);
});
afterAll(() => Promise.all([stack?.close(), idp?.close()]));

test('a provider that is down leads back to the sign-in page, and the log says why', () => {
  expect(whileDown.headers.location).toBe(refused('provider').page);
  expect(stack.log()).toContain('unexpected HTTP response status code');
});

test('behind a proxy, links and the provider’s button use the public address, and cookies need TLS', async () => {
  expect(await api.get('/sign-in')).toEqual({ provider: { name: 'Acme', url: `${ORIGIN}/api/oidc/start` } });
  const { url } = await api.post('/sign-in-links');
  expect(url).toMatch(`${ORIGIN}/evals/sign-in#`);
  const browser = newBrowser();
  expect((await browser.signIn(url)).headers['set-cookie'][0]).toMatch(/^__Host-pxchat_session=.*; Secure/);
  // A proxy that does not pass the host name on.
  const headers = { origin: ORIGIN, host: new URL(api.url).host };
  expect((await browser.send('POST', '/api/sign-in-links', undefined, headers)).status).toBe(201);
});

test('someone who was added gets in with their role, and lands on the page they wanted', async () => {
  const { id } = await api.post('/people', { name: 'Ken', email: 'ken@partner.example', role: 'querier' });
  expect(await signIn(verified('ken', 'Ken@Partner.example'), '/evals/runs?suite=a')).toEqual({
    page: '/evals/runs?suite=a',
    identity: { userId: id, name: 'Ken', role: 'querier', keyScope: 'user' },
  });
});

test('someone of an allowed domain joins as a viewer, and stays the same person under a new address', async () => {
  const { identity } = await signIn(verified('mia', 'mia@team.example'));
  expect(identity).toMatchObject({ name: 'Name of mia', role: 'viewer' });
  expect((await signIn(verified('mia', 'married@team.example'))).identity).toEqual(identity);
  await api.ok('PATCH', `/people/${identity.userId}`, { isActive: false });
  expect(await signIn(verified('mia', 'married@team.example'))).toEqual(refused('deactivated'));
});

test.each([
  ['uninvited', verified('a', 'a@other.example')],
  ['uninvited', verified('b', 'b@not-team.example')],
  ['uninvited', verified('c', 'c@sub.team.example')],
  ['unverified', { sub: 'd', email: 'd@team.example', email_verified: false }],
  ['unverified', { sub: 'e', email: 'e@team.example' }],
  ['unverified', verified('kelvin', '\u212Aen@partner.example')],
  ['unverified', { sub: 'f' }],
  ['denied', null],
])('stays out as %s: %j', async (reason, account) => {
  expect(await signIn(account)).toEqual(refused(reason));
});

test('a reused address does not inherit its former holder’s access, until an admin enters it anew', async () => {
  const { userId } = (await signIn(verified('first', 'desk@team.example'))).identity;
  expect(await signIn(verified('second', 'desk@team.example'))).toEqual(refused('taken'));
  for (const email of [null, 'desk@team.example']) await api.ok('PATCH', `/people/${userId}`, { email });
  expect((await signIn(verified('second', 'desk@team.example'))).identity).toMatchObject({ userId });
});

test.each(['https://other.example/evals', '//other.example', '/evals\r\nx: y', '/api/keys'])(
  'the page to return to cannot be %j',
  async (page) => {
    expect((await signIn(verified('roam', 'roam@team.example'), page)).page).toBe('/evals');
  },
);

test('the provider’s answer counts once, in the browser that asked, at any API process', async () => {
  const [asker, other] = [newBrowser(), newBrowser()];
  const callback = await begin(asker, verified('zoe', 'zoe@team.example'));
  expect(await finish(other, callback)).toEqual(refused('expired'));
  await begin(other, idp.account);
  expect(await finish(other, callback)).toEqual(refused('expired'));

  const [second, replay] = [newBrowser(stack.rest('api2').url), newBrowser()];
  for (const [name, value] of asker.cookies) for (const { cookies } of [second, replay]) cookies.set(name, value);
  expect((await finish(second, callback)).identity).toMatchObject({ name: 'Name of zoe' });
  expect(await finish(replay, callback)).toEqual(refused('provider'));
  const code = new URL(callback, ORIGIN).searchParams.get('code');
  for (const secret of [code, idp.env.PXCHAT_OIDC_CLIENT_SECRET]) expect(stack.log()).not.toContain(secret);
});

test('a command line’s code gives one key, and only with its verifier', async () => {
  const { link } = await api.post('/people', { name: 'Eli', role: 'querier' });
  const browser = await signedIn(api.url, link.url);
  const verifier = 'v'.repeat(43);
  const login = { name: 'laptop', challenge: hash('sha256', verifier, 'base64url') };
  const newCode = async () => JSON.parse((await browser.send('POST', '/api/cli-logins', login)).text).code;
  const trade = (code, verifier) => new Rest(api.url, 'none').send('POST', '/cli-logins/key', { code, verifier });

  const guessed = await newCode();
  expect((await newBrowser().signIn(guessed)).status).toBe(401);
  expect([(await trade(guessed, 'w'.repeat(43))).status, (await trade(guessed, verifier)).status]).toEqual([401, 401]);

  const code = await newCode();
  const { body: key } = await trade(code, verifier);
  expect(await new Rest(api.url, key.token).get('/me')).toMatchObject({ name: 'Eli', role: 'querier' });
  expect(key.expiresAt).not.toBeNull();
  expect((await trade(code, verifier)).status).toBe(401);
});

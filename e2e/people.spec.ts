import { readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { readConfig } from '@pxchat/config';
import { openStore } from '@pxchat/store';
import { createDatabase, Rest, startStack } from '@pxchat/testing';
import { signedIn, Visitor } from './visitor';

describe.each(['SQLite', 'Postgres'])('on %s', (kind) => {
  let stack, api, store;
  beforeAll(async () => {
    const env = kind === 'Postgres' ? { EVAL_DATABASE_URL: await createDatabase() } : {};
    stack = await startStack({ env, parts: ['api'] });
    api = stack.api;
    store = await openStore(readConfig(stack.env).store);
  });
  afterAll(async () => {
    await store?.close();
    await stack?.close();
  });

  const withKey = ({ token }) => new Rest(api.url, token);
  const statusOf = async (rest, method = 'GET', path = '/me', body = undefined) =>
    (await rest.send(method, path, body)).status;
  const signInStatus = async (link) => (await new Visitor(api.url).signIn(link.url)).status;
  const edit = (person, changes) => api.ok('PATCH', `/people/${person.id}`, changes);

  async function addPerson(role) {
    const person = await api.post('/people', { name: `A ${role}`, role });
    const key = await api.post('/keys', { name: 'own', role, personId: person.id });
    return { ...person, key, rest: withKey(key) };
  }

  test('a new person is a viewer, whose link works once however many try at a time', async () => {
    const { link, ...person } = await api.post('/people', { name: '佐藤 花子', email: 'Hanako@Example.com' });
    expect(person).toMatchObject({ role: 'viewer', email: 'hanako@example.com', isActive: true, lastSignInAt: null });
    const statuses = await Promise.all([1, 2, 3, 4, 5].map(() => signInStatus(link)));
    expect(statuses.sort()).toEqual([200, 401, 401, 401, 401]);
    expect(await statusOf(api, 'POST', '/people', { name: 'Other', email: 'hanako@example.com' })).toBe(409);
  });

  test('a link is no API key, and a session no way to sign in again', async () => {
    const { link } = await api.post('/people', { name: 'Linked' });
    expect(await statusOf(new Rest(api.url, link.url.split('#')[1]))).toBe(401);
    const [session] = (await signedIn(api.url, link.url)).cookies.values();
    expect(await signInStatus({ url: session })).toBe(401);
  });

  test('a change of role reaches sessions and keys at once, and never lifts a key above its own', async () => {
    const person = await addPerson('querier');
    const browser = await signedIn(api.url, person.link.url);
    const roles = async () => [(await browser.identity()).role, (await person.rest.get('/me')).role];
    await edit(person, { role: 'viewer' });
    expect(await roles()).toEqual(['viewer', 'viewer']);
    await edit(person, { role: 'admin' });
    expect(await roles()).toEqual(['admin', 'querier']);
  });

  test('deactivation ends a person’s keys, sessions and links for good, but not an organization key they made', async () => {
    const person = await addPerson('admin');
    const browser = await signedIn(api.url, person.link.url);
    const link = await api.post(`/people/${person.id}/sign-in-links`);
    const shared = await person.rest.post('/keys', { name: 'CI', role: 'querier', scope: 'organization' });
    await edit(person, { isActive: false });
    expect(await statusOf(api, 'POST', `/people/${person.id}/sign-in-links`)).toBe(409);
    await edit(person, { isActive: true });
    expect([await browser.identity(), await statusOf(person.rest), await signInStatus(link)]).toEqual([null, 401, 401]);
    expect(await withKey(shared).get('/me')).toMatchObject({ name: 'CI', role: 'querier', keyScope: 'organization' });
    expect((await api.get('/people')).map(({ name }) => name)).not.toContain('CI');
  });

  test('a former admin cannot come back through a link made for someone else', async () => {
    const [person, other] = [await addPerson('admin'), await addPerson('admin')];
    const link = await person.rest.post(`/people/${other.id}/sign-in-links`);
    await edit(person, { role: 'querier' });
    expect(await signInStatus(link)).toBe(401);
  });

  test('the owner stays an active admin, and nobody removes themselves', async () => {
    const owner = (await api.get('/people')).find(({ isOwner }) => isOwner);
    const admin = await addPerson('admin');
    for (const { id } of [owner, admin]) {
      for (const change of [{ role: 'querier' }, { isActive: false }]) {
        expect(await statusOf(admin.rest, 'PATCH', `/people/${id}`, change)).toBe(409);
      }
    }
    expect(await edit(owner, { name: 'Operations' })).toMatchObject({ name: 'Operations', role: 'admin' });
  });

  test('of two admins who deactivate each other at the same moment, one remains', async () => {
    const [one, other] = [await addPerson('admin'), await addPerson('admin')];
    const deactivate = (by, whom) => statusOf(by.rest, 'PATCH', `/people/${whom.id}`, { isActive: false });
    expect((await Promise.all([deactivate(one, other), deactivate(other, one)])).sort()).toEqual([200, 401]);
  });

  test('a revoked key stops at once, with every link and session that came from it', async () => {
    const { key, rest } = await addPerson('viewer');
    const first = await signedIn(api.url, (await rest.post('/sign-in-links')).url);
    const linkOf = async (browser) => JSON.parse((await browser.send('POST', '/api/sign-in-links')).text);
    const second = await signedIn(api.url, (await linkOf(first)).url);
    const unused = await linkOf(second);
    expect(await api.ok('DELETE', `/keys/${key.id}`)).toMatchObject({ status: 'revoked' });
    const after = [await statusOf(rest), await first.identity(), await second.identity(), await signInStatus(unused)];
    expect(after).toEqual([401, null, null, 401]);
  });

  test('an invitation stops with the key that made it, unless it has been accepted', async () => {
    const admin = await addPerson('admin');
    const invite = async (name) => (await admin.rest.post('/people', { name })).link;
    const [accepted, waiting] = [await signedIn(api.url, (await invite('Early')).url), await invite('Late')];
    await api.ok('DELETE', `/keys/${admin.key.id}`);
    expect([await accepted.identity(), await signInStatus(waiting)]).toMatchObject([{ name: 'Early' }, 401]);
  });

  test('a request that holds back its body until after the revocation makes no new key', async () => {
    const { key } = await addPerson('admin');
    const headers = {
      authorization: `Bearer ${key.token}`,
      'content-type': 'application/json',
      expect: '100-continue',
    };
    const slow = request(`${api.url}/api/keys`, { method: 'POST', headers });
    const answered = once(slow, 'response');
    await once(slow, 'continue');
    await api.ok('DELETE', `/keys/${key.id}`);
    slow.end(JSON.stringify({ name: 'late', role: 'admin' }));
    expect((await answered)[0].resume().statusCode).toBe(401);
  });

  test('nobody makes, sees or revokes a key beyond their own reach', async () => {
    const [querier, admin] = [await addPerson('querier'), await addPerson('admin')];
    for (const more of [{ role: 'admin' }, { scope: 'organization' }, { personId: admin.id }]) {
      expect(await statusOf(querier.rest, 'POST', '/keys', { name: 'k', role: 'viewer', ...more })).toBe(403);
    }
    expect(await statusOf(api, 'POST', '/keys', { name: 'k', role: 'admin', personId: querier.id })).toBe(409);
    expect((await querier.rest.get('/keys')).map(({ id }) => id)).toEqual([querier.key.id]);
    const readOnly = withKey(await admin.rest.post('/keys', { name: 'read only', role: 'viewer' }));
    for (const rest of [querier.rest, readOnly])
      expect(await statusOf(rest, 'DELETE', `/keys/${admin.key.id}`)).toBe(403);
    const browser = await signedIn(api.url, (await readOnly.post('/sign-in-links')).url);
    expect(await browser.identity()).toMatchObject({ role: 'viewer' });
  });

  test('keys made with an organization key stop with it', async () => {
    const shared = await api.post('/keys', { name: 'Deploy', role: 'querier', scope: 'organization' });
    const child = await withKey(shared).post('/keys', { name: 'child', role: 'querier' });
    await api.ok('DELETE', `/keys/${shared.id}`);
    expect(await statusOf(withKey(child))).toBe(401);
  });

  test('an expired key or link stops, and the key stays listed', async () => {
    const { userId } = await api.get('/me');
    const past = { userId, role: 'admin', scope: 'user', expiresAt: new Date(Date.now() - 1).toISOString() };
    const key = await store.credentials.issue({ ...past, kind: 'key' });
    const link = await store.credentials.issue({ ...past, kind: 'link' });
    expect([await statusOf(withKey(key)), await signInStatus({ url: link.token })]).toEqual([401, 401]);
    expect(await api.get('/keys')).toContainEqual(
      expect.objectContaining({ id: key.credential.id, status: 'expired' }),
    );
  });

  test('signing out ends that session on the server, and no other', async () => {
    const [one, other] = [await signedIn(api.url, api.token), await signedIn(api.url, api.token)];
    const copy = new Map(one.cookies);
    await one.send('DELETE', '/api/session');
    for (const [name, value] of copy) one.cookies.set(name, value);
    expect([await one.identity(), await other.identity()]).toMatchObject([null, { role: 'admin' }]);
  });

  test('revoking the local key puts a new one in the data folder', async () => {
    const { id } = (await api.get('/keys')).find(({ isLocal }) => isLocal);
    await api.ok('DELETE', `/keys/${id}`);
    const path = join(stack.home, 'local-key');
    expect([await statusOf(api), await statusOf(withKey({ token: readFileSync(path, 'utf8') }))]).toEqual([401, 200]);
    expect(statSync(path).mode & 0o777).toBe(0o600);
  });
});

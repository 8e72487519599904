import { expect, test } from '@jest/globals';
import { readProviderSettings } from './settings';

const LEAST = { PXCHAT_OIDC_ISSUER: 'https://id.example.com/realms/a', PXCHAT_OIDC_CLIENT_ID: 'evals' };

test('empty variables, as Compose passes them, mean no provider', () => {
  expect(readProviderSettings({ PXCHAT_OIDC_ISSUER: '', PXCHAT_OIDC_CLIENT_ID: '' })).toBeNull();
});

test('by default only people who were added get in, with a verified address', () => {
  expect(readProviderSettings({ ...LEAST, PXCHAT_OIDC_DEFAULT_ROLE: '' })).toMatchObject({
    name: 'id.example.com',
    domains: [],
    defaultRole: 'viewer',
    trustsEmail: false,
  });
});

test.each([
  ['PXCHAT_OIDC_ISSUER', ''],
  ['PXCHAT_OIDC_ISSUER', 'http://id.example.com'],
  ['PXCHAT_OIDC_ISSUER', 'http://localhost.example.com'],
  ['PXCHAT_OIDC_CLIENT_ID', ''],
  ['PXCHAT_OIDC_DEFAULT_ROLE', 'admin'],
  ['PXCHAT_OIDC_ALLOWED_DOMAINS', '*'],
  ['PXCHAT_OIDC_ALLOWED_DOMAINS', '@example.com'],
  ['PXCHAT_OIDC_TRUST_EMAIL', 'no'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readProviderSettings({ ...LEAST, [name]: value })).toThrow(name);
});

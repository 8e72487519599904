import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Refusal, say } from '@pxchat/contracts';
import { isPlainObject } from 'es-toolkit';
import type { Server } from './connection';
import { badInput } from './errors';

export interface Profile {
  apiEndpoint: string;
  /** `oauth`: the key came from a login in the browser, and another login replaces it. */
  authMethod: 'api-key' | 'oauth';
  apiKey: string;
  keyId?: string;
  tokenExpiresAt?: string | null;
}

export interface Profiles {
  defaultProfile?: string;
  profiles: Record<string, Profile>;
}

export function profilesPath(): string {
  const { PXCHAT_CONFIG_PATH, XDG_CONFIG_HOME, APPDATA } = process.env;
  const folder = XDG_CONFIG_HOME || APPDATA || join(homedir(), '.config');
  return PXCHAT_CONFIG_PATH || join(folder, 'pxchat-evals', 'config.json');
}

/** Every command reads this file, and loading a schema would slow them all. */
function isProfiles(value: unknown): value is Profiles {
  const isProfile = (one: unknown): boolean =>
    isPlainObject(one) && typeof one.apiEndpoint === 'string' && typeof one.apiKey === 'string';
  return isPlainObject(value) && isPlainObject(value.profiles) && Object.values(value.profiles).every(isProfile);
}

export function loadProfiles(): Profiles {
  const path = profilesPath();
  try {
    const value: unknown = JSON.parse(readFileSync(path, 'utf8'));
    if (isProfiles(value)) return value;
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(String((error as NodeJS.ErrnoException).code))) return { profiles: {} };
  }
  // Without the parser's own words, which quote the file and so could quote a key.
  throw badInput(
    `${path} cannot be read as a profiles file. Repair or delete it.`,
    `${path} をプロファイルとして読み込めません。修正するか削除してください。`,
  );
}

/** The file holds keys, so it is private to its user from its first byte. */
export function changeProfiles(change: (file: Profiles) => void): void {
  const [file, path] = [loadProfiles(), profilesPath()];
  change(file);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${crypto.randomUUID()}`;
  writeFileSync(draft, `${JSON.stringify({ version: 1, ...file }, null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(draft, path);
}

export function findProfile({ profiles }: Profiles, name: string): Profile | undefined {
  return Object.hasOwn(profiles, name) ? profiles[name] : undefined;
}

export function requireProfile(file: Profiles, name: string): Profile {
  const profile = findProfile(file, name);
  if (profile) return profile;
  throw new Refusal(
    'not_found',
    say(
      `There is no profile "${name}". "pxeval config show" lists them.`,
      `プロファイル「${name}」はありません。"pxeval config show" で一覧を確認できます。`,
    ),
  );
}

/** The server of the named profile, which must exist. With no name: that of the default profile, if there is one. */
export async function readProfile(given: string | undefined): Promise<Server | undefined> {
  const file = loadProfiles();
  const name = given ?? file.defaultProfile;
  if (name === undefined) return undefined;
  const { apiEndpoint, apiKey, tokenExpiresAt } = requireProfile(file, name);
  if (!tokenExpiresAt || Date.parse(tokenExpiresAt) > Date.now()) return { baseUrl: apiEndpoint, token: apiKey };
  throw badInput(
    `The login of the profile "${name}" has expired. Run "pxeval config login ${name}".`,
    `プロファイル「${name}」のログインは期限切れです。"pxeval config login ${name}" を実行してください。`,
  );
}

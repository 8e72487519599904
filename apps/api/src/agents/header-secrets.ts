import { randomBytes } from 'node:crypto';
import { isPiSetup, type Problem, say, type Setup } from '@pxchat/contracts';
import type { Workspace } from '@pxchat/runs';
import { attempt, mapValues } from 'es-toolkit';
import { addressOf, SLOT, variablesOf } from './external';

const STORED = /^STORED_[0-9A-F]{8}_API_KEY$/;
const PUBLIC_HEADER = /^(accept(-.+)?|content-.+|user-agent|cache-control|origin|referer|.*-version)$/i;
const SECRET_HEADER = /auth|key|token|secret|pass|cookie|signature|credential/i;
const SCHEME = /^((?:bearer|basic|token|apikey)(?: +|$))?(.*)$/is;
/** Under a name that does not suggest a credential, anything shorter is taken for a plain option. */
const SHORTEST_SECRET = 8;

export function isStoredVariable(name: string): boolean {
  return STORED.test(name);
}

/**
 * Moves the secrets written out in an external agent's headers into the store, encrypted, and leaves a variable in
 * the place of each. Versions, diffs, manifests and baseline files then hold only the variable.
 */
export async function sealHeaders({ store, secrets }: Workspace, agentId: string, setup: Setup): Promise<Setup> {
  if (!('http' in setup)) return setup;
  const { origin } = addressOf(setup).url;
  const stored = await store.agents.headerSecrets(agentId);

  function variableFor(secret: string): string {
    const known = Object.entries(stored).find(
      ([, entry]) => entry.origin === origin && attempt(() => secrets.open(entry.sealed))[1] === secret,
    );
    const name = known?.[0] ?? `STORED_${randomBytes(4).toString('hex').toUpperCase()}_API_KEY`;
    stored[name] ??= { origin, sealed: secrets.seal(secret) };
    return `\${${name}}`;
  }

  function seal(header: string, text: string): string {
    const [, scheme = '', rest = ''] = SCHEME.exec(text) ?? [];
    const secret = rest.trim();
    const isSecret = SECRET_HEADER.test(header) || scheme ? /\w/.test(secret) : secret.length >= SHORTEST_SECRET;
    return isSecret && !SLOT.test(text) ? scheme + rest.replace(secret, () => variableFor(secret)) : text;
  }

  const headers = mapValues(setup.http.headers, (value, header) =>
    PUBLIC_HEADER.test(header)
      ? value
      : value
          .split(SLOT)
          .map((part) => seal(header, part))
          .join(''),
  );
  await store.agents.setHeaderSecrets(agentId, stored);
  return { ...setup, http: { ...setup.http, headers } };
}

/** A stored secret was given for one agent and one address, and follows a setup to no other. */
export async function strayedSecrets({ store }: Workspace, agentId: string, setup: Setup): Promise<Problem[]> {
  if (isPiSetup(setup)) return [];
  const { path, url } = addressOf(setup);
  const stored = await store.agents.headerSecrets(agentId);
  return variablesOf(setup)
    .filter((name) => isStoredVariable(name) && stored[name]?.origin !== url.origin)
    .map((name) => ({
      path,
      message: say(
        `\${${name}} stands for a secret that was stored for another agent or address. Write the secret in its place again.`,
        `\${${name}} は別のエージェントまたは接続先用に保存された値です。その場所に値をもう一度入力してください。`,
      ),
    }));
}

import { statSync } from 'node:fs';
import { packagePath } from '@pxchat/config';

export type Variables = Record<string, string>;

/** What a stack takes from the command that starts it, and so what a later command may want otherwise. */
export interface Environment {
  /** These can change in a running stack. */
  keys: Variables;
  /** These need a new one. */
  settings: Variables;
  build: string;
}

const SETTING =
  /^(PXCHAT|EVAL|TEMPORAL|AWS|AZURE|GOOGLE)_|^(DATABASE_URL|NODE_ENV|NODE_EXTRA_CA_CERTS|TZ|(HTTPS?|NO)_PROXY|(https?|no)_proxy)$/;
const COMMANDS_OWN =
  /^PXCHAT_(HOME|ROOT|BUILD|CACHE_DIR|API_KEY|EVALS_BASE_URL|HOST|PORT|CONFIG_.*|CHAT_.*|AGENT_SETUP_ID)$|^TEMPORAL_CLI_PATH$/;

export const STORE_SETTINGS = ['EVAL_DB_PATH', 'EVAL_DATABASE_URL'];

export function currentEnvironment(): Environment {
  const builtAt = ['api', 'worker'].map((part) => statSync(packagePath('dist', part, 'main.js')).mtimeMs);
  const environment: Environment = { keys: {}, settings: {}, build: builtAt.join() };
  for (const [name, value] of Object.entries(process.env)) {
    if (!value || COMMANDS_OWN.test(name)) continue;
    if (name.endsWith('_API_KEY') && name !== 'TEMPORAL_API_KEY') environment.keys[name] = value;
    else if (SETTING.test(name)) environment.settings[name] = value;
  }
  return environment;
}

/** The variables of `wanted` that `actual` lacks or has another value for. */
export function unmet(wanted: Variables, actual: Variables): string[] {
  return Object.keys(wanted).filter((name) => wanted[name] !== actual[name]);
}

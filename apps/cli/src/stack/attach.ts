import type { Cli } from '../cli';
import type { Connection } from '../connection';
import { blocked } from '../errors';

export async function attach(_cli: Cli, _token?: string): Promise<Connection> {
  throw blocked(
    'Set PXCHAT_EVALS_BASE_URL and PXCHAT_API_KEY.',
    'PXCHAT_EVALS_BASE_URL と PXCHAT_API_KEY を設定してください。',
  );
}

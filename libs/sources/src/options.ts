import { Refusal, say } from '@pxchat/contracts';

export interface SourcesOptions {
  maxInactiveRevisions: number;
  /** Overrides the admins' switch. */
  writesEnabled?: boolean;
}

export function readSourcesOptions(env: NodeJS.ProcessEnv = process.env): SourcesOptions {
  const bound = env.PXCHAT_DATA_SOURCES_MAX_INACTIVE_REVISIONS || '3';
  if (!/^\d+$/.test(bound) || Number(bound) > 100) {
    throw new Refusal(
      'invalid',
      say(
        `PXCHAT_DATA_SOURCES_MAX_INACTIVE_REVISIONS must be a whole number from 0 to 100, not "${bound}".`,
        `PXCHAT_DATA_SOURCES_MAX_INACTIVE_REVISIONS には 0〜100 の整数を指定してください（現在は「${bound}」）。`,
      ),
    );
  }
  const writes = env.PXCHAT_SOURCES_WRITE_ENABLED;
  if (writes && writes !== '0' && writes !== '1') {
    throw new Refusal(
      'invalid',
      say(
        `PXCHAT_SOURCES_WRITE_ENABLED must be 0 or 1, not "${writes}".`,
        `PXCHAT_SOURCES_WRITE_ENABLED には 0 か 1 を指定してください（現在は「${writes}」）。`,
      ),
    );
  }
  return { maxInactiveRevisions: Number(bound), writesEnabled: writes ? writes === '1' : undefined };
}

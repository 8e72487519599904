import { hash, randomBytes, randomUUID } from 'node:crypto';
import { say } from '@pxchat/contracts';
import { type FindOptionsWhere, IsNull, LessThan, Not } from 'typeorm';
import type { Database } from '../database';
import { CredentialEntity, type CredentialRow } from '../entities/access';
import { found } from '../refusals';
import { now } from '../rows';

export type NewCredential = Pick<CredentialRow, 'kind' | 'userId' | 'role' | 'scope'> &
  Partial<Pick<CredentialRow, 'name' | 'keyId' | 'challenge' | 'createdBy' | 'expiresAt'>>;

const DEFAULTS = { name: '', keyId: null, challenge: null, lastUsedAt: null, expiresAt: null, revokedAt: null };

/** API keys, sessions, sign-in links and login codes. Only a hash of each token is kept. */
export class Credentials {
  constructor(private readonly db: Database) {}

  async issue(fields: NewCredential): Promise<{ credential: CredentialRow; token: string }> {
    const token = `px_${randomBytes(32).toString('base64url')}`;
    const credential = {
      ...DEFAULTS,
      createdBy: fields.userId,
      ...fields,
      id: randomUUID(),
      tokenHash: hash('sha256', token),
      createdAt: now(),
    };
    await this.db.write('access', async () => {
      await this.db.table(CredentialEntity).delete({ kind: Not('key' as const), expiresAt: LessThan(now()) });
      await this.db.table(CredentialEntity).insert(credential);
    });
    return { credential, token };
  }

  /** The credential of a token, unless it is unknown or has stopped. */
  verify(token: string): Promise<CredentialRow | null> {
    return this.live({ tokenHash: hash('sha256', token) });
  }

  /** A credential that is neither revoked nor expired, and whose key is not either. */
  async live(where: { id: string } | { tokenHash: string }): Promise<CredentialRow | null> {
    const row = await this.db.table(CredentialEntity).findOneBy(where);
    if (!row || row.revokedAt || (row.expiresAt && row.expiresAt <= now())) return null;
    return row.keyId && !(await this.live({ id: row.keyId })) ? null : row;
  }

  async key(id: string): Promise<CredentialRow> {
    return found(await this.db.table(CredentialEntity).findOneBy({ id, kind: 'key' }), say('key', 'キー'), id);
  }

  keys(userId?: string): Promise<CredentialRow[]> {
    return this.db
      .table(CredentialEntity)
      .find({ where: { kind: 'key', ...(userId && { userId }) }, order: { createdAt: 'ASC', id: 'ASC' } });
  }

  async markUsed(id: string): Promise<void> {
    await this.db.write('access', () => this.db.table(CredentialEntity).update({ id }, { lastUsedAt: now() }));
  }

  revoke(id: string): Promise<void> {
    return this.revokeWhere({ id });
  }

  revokeHeldBy(userId: string): Promise<void> {
    return this.revokeWhere({ userId });
  }

  revokeLinksMadeBy(createdBy: string): Promise<void> {
    return this.revokeWhere({ createdBy, kind: 'link' });
  }

  private async revokeWhere(condition: FindOptionsWhere<CredentialRow>): Promise<void> {
    const where = { ...condition, revokedAt: IsNull() };
    await this.db.write('access', () => this.db.table(CredentialEntity).update(where, { revokedAt: now() }));
  }
}

import { hash, randomBytes, randomUUID } from 'node:crypto';
import { say } from '@pxchat/contracts';
import { IsNull, LessThan } from 'typeorm';
import type { Database } from '../database';
import { CredentialEntity, type CredentialRow } from '../entities/access';
import { found } from '../refusals';
import { now } from '../rows';

export type NewCredential = Omit<CredentialRow, 'id' | 'tokenHash' | 'createdAt' | 'revokedAt'>;

/** API keys, sessions and sign-in links. Only a hash of each token is kept. */
export class Credentials {
  constructor(private readonly db: Database) {}

  async issue(fields: NewCredential): Promise<{ credential: CredentialRow; token: string }> {
    const token = `px_${randomBytes(32).toString('base64url')}`;
    const credential = {
      ...fields,
      id: randomUUID(),
      tokenHash: hash('sha256', token),
      createdAt: now(),
      revokedAt: null,
    };
    await this.db.write('credentials', async () => {
      await this.db.table(CredentialEntity).delete({ expiresAt: LessThan(now()) });
      await this.db.table(CredentialEntity).insert(credential);
    });
    return { credential, token };
  }

  /** The credential of a token, unless it is unknown, revoked or expired. */
  async verify(token: string): Promise<CredentialRow | null> {
    const row = await this.db
      .table(CredentialEntity)
      .findOneBy({ tokenHash: hash('sha256', token), revokedAt: IsNull() });
    return row && (row.expiresAt === null || row.expiresAt > now()) ? row : null;
  }

  async key(id: string): Promise<CredentialRow> {
    return found(await this.db.table(CredentialEntity).findOneBy({ id, kind: 'key' }), say('key', 'キー'), id);
  }

  keys(userId?: string): Promise<CredentialRow[]> {
    return this.db
      .table(CredentialEntity)
      .find({ where: { kind: 'key', ...(userId && { userId }) }, order: { createdAt: 'ASC' } });
  }

  async revoke(id: string): Promise<void> {
    const live = [
      { id, revokedAt: IsNull() },
      { parentId: id, revokedAt: IsNull() },
    ];
    await this.db.write('credentials', () => this.db.table(CredentialEntity).update(live, { revokedAt: now() }));
  }
}

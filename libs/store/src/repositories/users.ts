import { randomUUID } from 'node:crypto';
import { say } from '@pxchat/contracts';
import type { Database } from '../database';
import { UserEntity, type UserRow } from '../entities/access';
import { found, refuseTaken } from '../refusals';
import { now } from '../rows';

const KIND = say('person', 'ユーザー');
const DEFAULTS = { email: null, isActive: true, isService: false, issuer: null, subject: null, lastSignInAt: null };

type Changes = Partial<Omit<UserRow, 'id' | 'createdAt'>>;

/** People, and the users that stand behind organization keys. None is ever deleted, since runs name them. */
export class Users {
  constructor(private readonly db: Database) {}

  async get(id: string): Promise<UserRow> {
    return found(await this.db.table(UserEntity).findOneBy({ id }), KIND, id);
  }

  async person(id: string): Promise<UserRow> {
    return found(await this.db.table(UserEntity).findOneBy({ id, isService: false }), KIND, id);
  }

  find(where: { email: string } | { issuer: string; subject: string }): Promise<UserRow | null> {
    return this.db.table(UserEntity).findOneBy(where);
  }

  list(): Promise<UserRow[]> {
    return this.db.table(UserEntity).find({ order: { createdAt: 'ASC', id: 'ASC' } });
  }

  create(fields: Pick<UserRow, 'name' | 'role'> & Changes): Promise<UserRow> {
    return this.save({ ...DEFAULTS, ...fields, id: randomUUID(), createdAt: now() });
  }

  update(id: string, changes: Changes): Promise<UserRow> {
    return this.db.write('access', async () => this.save({ ...(await this.get(id)), ...changes }));
  }

  private save(user: UserRow): Promise<UserRow> {
    const { id, email } = user;
    return this.db.write('access', async () => {
      const holder = email && (await this.find({ email }));
      if (holder) refuseTaken(holder.id !== id, KIND, email);
      await this.db.table(UserEntity).upsert(user, ['id']);
      return user;
    });
  }
}

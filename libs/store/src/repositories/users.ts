import { randomUUID } from 'node:crypto';
import { say } from '@pxchat/contracts';
import type { Database } from '../database';
import { UserEntity, type UserRow } from '../entities/access';
import { found } from '../refusals';
import { now } from '../rows';

export class Users {
  constructor(private readonly db: Database) {}

  async get(id: string): Promise<UserRow> {
    return found(await this.db.table(UserEntity).findOneBy({ id }), say('person', 'ユーザー'), id);
  }

  async create(fields: Pick<UserRow, 'name' | 'role'>): Promise<UserRow> {
    const user = { ...fields, id: randomUUID(), createdAt: now() };
    await this.db.write('users', () => this.db.table(UserEntity).insert(user));
    return user;
  }
}

import { Injectable } from '@nestjs/common';
import {
  type AddedPerson,
  type NewPerson,
  type Person,
  type PersonEdit,
  Refusal,
  say,
  type SignInLink,
} from '@pxchat/contracts';
import { ownerOf } from '@pxchat/runs';
import { Store, type UserRow } from '@pxchat/store';
import type { FastifyRequest } from 'fastify';
import type { Caller } from '../http/endpoint';
import { actAs, inherited } from './callers';
import { LIFETIMES } from './lifetimes';
import { asPerson, SessionsService } from './sessions.service';

const OWNER_STAYS = say(
  'The owner stays an active admin, so that the workspace always has one.',
  'ワークスペースに管理者が必ず残るよう、オーナーの権限変更と無効化はできません。',
);
const NOT_YOURSELF = say(
  'You cannot lower your own role or deactivate yourself. Ask another admin.',
  '自分自身の権限を下げたり、無効化したりすることはできません。他の管理者に依頼してください。',
);

@Injectable()
export class PeopleService {
  constructor(
    private readonly store: Store,
    private readonly sessions: SessionsService,
  ) {}

  async list(): Promise<Person[]> {
    const owner = await ownerOf(this.store);
    return (await this.store.users.list()).filter((user) => !user.isService).map((user) => present(user, owner));
  }

  add(caller: Caller, fields: NewPerson, request: FastifyRequest): Promise<AddedPerson> {
    return actAs(this.store, caller, async () => {
      const user = await this.store.users.create(fields);
      return { ...present(user, await ownerOf(this.store)), link: await this.invite(caller, user.id, request) };
    });
  }

  edit(caller: Caller, id: string, changes: PersonEdit): Promise<Person> {
    return actAs(this.store, caller, async () => {
      const [before, owner] = [await this.store.users.person(id), await ownerOf(this.store)];
      const after = { ...before, ...changes };
      if (after.role !== 'admin' || !after.isActive) {
        if (id === owner.id) throw new Refusal('conflict', OWNER_STAYS);
        if (id === caller.userId) throw new Refusal('conflict', NOT_YOURSELF);
        // A link for someone else would be a way back in.
        if (before.role === 'admin') await this.store.credentials.revokeLinksMadeBy(id);
      }
      if (!after.isActive) await this.store.credentials.revokeHeldBy(id);
      // The next sign-in through the provider then goes by the email address again.
      const isUntied = after.email !== before.email;
      return present(
        await this.store.users.update(id, { ...changes, ...(isUntied && { issuer: null, subject: null }) }),
        owner,
      );
    });
  }

  invite(caller: Caller, id: string, request: FastifyRequest): Promise<SignInLink> {
    return actAs(this.store, caller, async (held) => {
      await activePerson(this.store, id);
      const grant = { ...asPerson(id), keyId: inherited(held).keyId, createdBy: caller.userId };
      return this.sessions.link(grant, LIFETIMES.invitation, request);
    });
  }
}

export async function activePerson(store: Store, id: string): Promise<UserRow> {
  const person = await store.users.person(id);
  if (person.isActive) return person;
  throw new Refusal(
    'conflict',
    say(
      `${person.name} is deactivated. Reactivate them first.`,
      `${person.name} は無効化されています。先に有効化してください。`,
    ),
  );
}

function present({ isService, issuer, subject, ...person }: UserRow, owner: UserRow): Person {
  return { ...person, isOwner: person.id === owner.id };
}

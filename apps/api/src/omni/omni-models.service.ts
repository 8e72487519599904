import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  type NewOmniModel,
  OMNI_CONNECTION_ID,
  type OmniMerge,
  type OmniModel,
  type OmniModelQuery,
  type OmniReply,
  Refusal,
  type Role,
  say,
  type Whoami,
  type WhoamiQuery,
} from '@pxchat/contracts';
import { type AgentRow, type BranchRow, found, Store } from '@pxchat/store';
import { orderBy } from 'es-toolkit';
import { v5 as derivedId } from 'uuid';
import { SetupsService } from '../agents/setups.service';
import type { Caller } from '../http/endpoint';
import { recoded } from './operation';

const QUERIER = ['QUERY_TOPICS', 'USE_AI', 'USE_IDE', 'UPDATE_RESTRICTED'];
const OMNI_ROLES: Record<Role, { name: string; permissions: string[] }> = {
  viewer: { name: 'VIEWER', permissions: [] },
  querier: { name: 'QUERIER', permissions: QUERIER },
  admin: { name: 'CONNECTION_ADMIN', permissions: [...QUERIER, 'UPDATE'] },
};

/** Agent setups and their branches, as Omni's models. */
@Injectable()
export class OmniModelsService {
  constructor(
    private readonly store: Store,
    private readonly setups: SetupsService,
  ) {}

  async whoami({ modelId }: WhoamiQuery, { userId, name, role, keyScope }: Caller): Promise<Whoami> {
    const { agents } = this.store;
    const models = modelId ? await Promise.all(modelId.map((id) => agents.get(id))) : await agents.list();
    const { name: roleName, permissions } = OMNI_ROLES[role];
    const onModel = { baseRole: roleName, roleName, connectionId: OMNI_CONNECTION_ID, permissions };
    return {
      keyScope,
      orgRole: role === 'admin' ? 'ORG_ADMIN' : 'MEMBER',
      user: { id: userId, membershipId: derivedId('membership', userId), name },
      role,
      rolesByModel: Object.fromEntries(models.map(({ id }) => [id, onModel])),
    };
  }

  async list(query: OmniModelQuery): Promise<OmniReply<'models list'>> {
    const { modelId: id, baseModelId, connectionId, name, modelKind, sortField, sortDirection, pageSize } = query;
    const withBranches = query.include?.split(',').some((part) => part.trim() === 'activeBranches') ?? false;
    const all = await Promise.all((await this.store.agents.list()).map((agent) => this.family(agent, withBranches)));
    const wanted = Object.entries({ id, baseModelId, connectionId, name, modelKind });
    const matching = all
      .flat()
      .filter(({ deletedAt }) => query.includeDeleted || deletedAt === null)
      .filter((model) =>
        wanted.every(([key, value]) => value === undefined || model[key as keyof OmniModel] === value),
      );
    const start = Number(query.cursor ?? 0);
    const hasNextPage = start + pageSize < matching.length;
    const nextCursor = hasNextPage ? String(start + pageSize) : null;
    return {
      pageInfo: { hasNextPage, nextCursor, pageSize, totalRecords: matching.length },
      records: orderBy(matching, [(model) => model[sortField] ?? ''], [sortDirection]).slice(start, start + pageSize),
    };
  }

  async create(request: NewOmniModel, caller: Caller): Promise<OmniReply<'models create'>> {
    found(request.connectionId === OMNI_CONNECTION_ID, say('connection', '接続'), request.connectionId);
    const { id, name } = await recoded(this.make(request, caller), { conflict: 'invalid' });
    return { success: true, model: { id, modelKind: request.modelKind, name } };
  }

  async merge(
    modelId: string,
    branch: string,
    body: OmniMerge,
    caller: Caller,
  ): Promise<OmniReply<'models merge-branch'>> {
    await recoded(this.setups.merge(modelId, branch, { keepBranch: !body.delete_branch }, caller), {
      conflict: 'invalid',
    });
    return { success: true, git_synced: false, published_drafts_count: 0, failed_drafts_count: 0 };
  }

  async deleteBranch(modelId: string, branch: string): Promise<{ success: true }> {
    await this.setups.deleteBranch(modelId, branch);
    return { success: true };
  }

  private async make(request: NewOmniModel, caller: Caller): Promise<{ id: string; name: string }> {
    const { modelKind, baseModelId, modelName } = request;
    const name = modelName ?? `${modelKind === 'BRANCH' ? 'branch' : 'agent'}-${randomUUID().slice(0, 8)}`;
    if (modelKind === 'BRANCH' && baseModelId !== undefined) return this.setups.createBranch(baseModelId, name);
    if (modelKind === 'SHARED') {
      const base = baseModelId === undefined ? null : await this.store.agents.get(baseModelId);
      const setup = base ? (await this.store.agents.latest(base.id, null)).setup : {};
      return this.setups.create({ name, setup }, caller);
    }
    throw new Refusal(
      'invalid',
      say(
        'Pass modelKind SHARED for an agent setup, or BRANCH with a baseModelId. There are no other kinds here.',
        'modelKind は SHARED（エージェント設定）か BRANCH（baseModelId が必要）にしてください。ほかの種類はありません。',
      ),
    );
  }

  private async family(agent: AgentRow, withBranches: boolean): Promise<OmniModel[]> {
    const branches = await this.store.agents.branches(agent.id);
    const open = branches.filter(({ closedAt }) => closedAt === null).map(({ id, name }) => ({ id, name }));
    const shared = { ...(await this.record(agent, null)), ...(withBranches && { branches: open }) };
    return [shared, ...(await Promise.all(branches.map((branch) => this.record(agent, branch))))];
  }

  private async record(agent: AgentRow, branch: BranchRow | null): Promise<OmniModel> {
    const { id, name, createdAt } = branch ?? agent;
    const { createdAt: savedAt } = await this.store.agents.latest(agent.id, branch);
    return {
      id,
      name,
      modelKind: branch ? 'BRANCH' : 'SHARED',
      connectionId: OMNI_CONNECTION_ID,
      baseModelId: branch && agent.id,
      createdAt,
      updatedAt: savedAt > createdAt ? savedAt : createdAt,
      deletedAt: branch?.closedAt ?? null,
    };
  }
}

import { randomUUID } from 'node:crypto';
import { type Page, type PageQuery, say, type Setup } from '@pxchat/contracts';
import { IsNull, LessThan, MoreThan } from 'typeorm';
import type { Database } from '../database';
import {
  AgentEntity,
  type AgentRow,
  BranchEntity,
  type BranchRow,
  SettingEntity,
  VersionEntity,
  type VersionRow,
} from '../entities/workspace';
import { found, refuseTaken } from '../refusals';
import { now, pageBy, putRows } from '../rows';

const KIND = say('agent setup', 'エージェント設定');
const BRANCH = say('branch', 'ブランチ');

/** An external agent's secret header values, by the variable that stands for each in its setups. */
type HeaderSecrets = Record<string, { origin: string; sealed: string }>;

export class Agents {
  constructor(private readonly db: Database) {}

  /** Makes what `work` reads and writes of agents one step, so that no other save comes in between. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.db.write('agents', work);
  }

  list(): Promise<AgentRow[]> {
    return this.db.table(AgentEntity).find({ order: { createdAt: 'ASC', name: 'ASC' } });
  }

  /** Without a name, the default setup. */
  async get(nameOrId?: string): Promise<AgentRow> {
    const where = nameOrId === undefined ? { isDefault: true } : [{ name: nameOrId }, { id: nameOrId }];
    return found(await this.db.table(AgentEntity).findOneBy(where), KIND, nameOrId ?? 'default');
  }

  create(
    name: string,
    setup: Setup,
    { id = randomUUID() as string, isDefault = false, createdBy = null as string | null } = {},
  ): Promise<AgentRow> {
    return this.exclusively(async () => {
      refuseTaken(await this.db.table(AgentEntity).existsBy({ name }), KIND, name);
      const agent = { id, name, isDefault, createdAt: now() };
      await putRows(this.db, AgentEntity, [agent]);
      await this.addVersion({ agentId: agent.id, branchId: null, setup, createdBy });
      return agent;
    });
  }

  /** Its header secrets stay, for the runs that froze it and may still be retried. */
  remove(agentId: string): Promise<void> {
    return this.exclusively(async () => {
      await this.db.table(VersionEntity).delete({ agentId });
      await this.db.table(BranchEntity).delete({ agentId });
      await this.db.table(AgentEntity).delete({ id: agentId });
    });
  }

  setDefault(id: string): Promise<void> {
    return this.exclusively(async () => {
      await this.db.table(AgentEntity).update({ isDefault: true }, { isDefault: false });
      await this.db.table(AgentEntity).update({ id }, { isDefault: true });
    });
  }

  async headerSecrets(agentId: string): Promise<HeaderSecrets> {
    const row = await this.db.table(SettingEntity).findOneBy({ name: `headerSecrets:${agentId}` });
    return (row?.value ?? {}) as HeaderSecrets;
  }

  setHeaderSecrets(agentId: string, value: HeaderSecrets): Promise<void> {
    const row = { name: `headerSecrets:${agentId}`, value };
    return this.exclusively(() => putRows(this.db, SettingEntity, [row], { replace: true }));
  }

  /** Of any agent, open or closed. */
  branchById(id: string): Promise<BranchRow | null> {
    return this.db.table(BranchEntity).findOneBy({ id });
  }

  /** Closed ones too: their versions stay. */
  branches(agentId: string): Promise<BranchRow[]> {
    return this.db.table(BranchEntity).find({ where: { agentId }, order: { createdAt: 'ASC', name: 'ASC' } });
  }

  createBranch(agentId: string, name: string): Promise<BranchRow> {
    return this.exclusively(async () => {
      refuseTaken(await this.db.table(BranchEntity).existsBy({ agentId, name, closedAt: IsNull() }), BRANCH, name);
      const { version: baseVersion } = await this.latest(agentId, null);
      const row = { id: randomUUID(), agentId, name, baseVersion, createdAt: now(), closedAt: null };
      await putRows(this.db, BranchEntity, [row]);
      return row;
    });
  }

  async changeBranch(id: string, changes: Partial<Pick<BranchRow, 'baseVersion' | 'closedAt'>>): Promise<void> {
    await this.exclusively(() => this.db.table(BranchEntity).update({ id }, changes));
  }

  /** How many versions the main line has gained since the branch's base. */
  behind({ agentId, baseVersion }: BranchRow): Promise<number> {
    return this.db.table(VersionEntity).countBy({ agentId, branchId: IsNull(), version: MoreThan(baseVersion) });
  }

  /** An open branch. */
  async branch(agentId: string, nameOrId: string): Promise<BranchRow> {
    const open = { agentId, closedAt: IsNull() };
    const row = await this.db.table(BranchEntity).findOneBy([
      { ...open, name: nameOrId },
      { ...open, id: nameOrId },
    ]);
    return found(row, BRANCH, nameOrId);
  }

  async version(agentId: string, version: number): Promise<VersionRow> {
    return found(
      await this.db.table(VersionEntity).findOneBy({ agentId, version }),
      say('version', 'バージョン'),
      String(version),
    );
  }

  /** The latest version of the main line or of a branch. A branch with no edit yet stands on its base. */
  async latest(agentId: string, branch: BranchRow | null): Promise<VersionRow> {
    const where = { agentId, branchId: branch?.id ?? IsNull() };
    const row = await this.db.table(VersionEntity).findOne({ where, order: { version: 'DESC' } });
    return row ?? this.version(agentId, branch?.baseVersion ?? 1);
  }

  /** The version that this one was made from. The first has none. */
  async previous({ agentId, branchId, version }: VersionRow): Promise<VersionRow | null> {
    const where = { agentId, branchId: branchId ?? IsNull(), version: LessThan(version) };
    const row = await this.db.table(VersionEntity).findOne({ where, order: { version: 'DESC' } });
    if (row || branchId === null) return row;
    const { baseVersion } = await this.db.table(BranchEntity).findOneByOrFail({ id: branchId });
    return this.version(agentId, baseVersion);
  }

  /** The versions saved on the main line or on a branch, newest first and without their setups. */
  versions(agentId: string, branch: BranchRow | null, page: PageQuery): Promise<Page<Omit<VersionRow, 'setup'>>> {
    const query = this.db
      .table(VersionEntity)
      .createQueryBuilder('v')
      .select(['v.agentId', 'v.version', 'v.branchId', 'v.createdBy', 'v.createdAt'])
      .where({ agentId, branchId: branch?.id ?? IsNull() });
    return pageBy(query, 'version', page, 'DESC');
  }

  addVersion(fields: Omit<VersionRow, 'version' | 'createdAt'>): Promise<VersionRow> {
    return this.exclusively(async () => {
      const last = await this.db.table(VersionEntity).maximum('version', { agentId: fields.agentId });
      const row = { ...fields, version: (last ?? 0) + 1, createdAt: now() };
      await putRows(this.db, VersionEntity, [row]);
      return row;
    });
  }
}

import { randomUUID } from 'node:crypto';
import { say, type Setup } from '@pxchat/contracts';
import { IsNull } from 'typeorm';
import type { Database } from '../database';
import {
  AgentEntity,
  type AgentRow,
  BranchEntity,
  type BranchRow,
  VersionEntity,
  type VersionRow,
} from '../entities/workspace';
import { found, refuseTaken } from '../refusals';
import { now, putRows } from '../rows';

const KIND = say('agent setup', 'エージェント設定');

export class Agents {
  constructor(private readonly db: Database) {}

  /** Without a name, the default setup. */
  async get(nameOrId?: string): Promise<AgentRow> {
    const where = nameOrId === undefined ? { isDefault: true } : [{ name: nameOrId }, { id: nameOrId }];
    return found(await this.db.table(AgentEntity).findOneBy(where), KIND, nameOrId ?? 'default');
  }

  create(name: string, setup: Setup, { isDefault = false, createdBy = null as string | null } = {}): Promise<AgentRow> {
    return this.db.write('agents', async () => {
      refuseTaken(await this.db.table(AgentEntity).existsBy({ name }), KIND, name);
      const agent = { id: randomUUID(), name, isDefault, createdAt: now() };
      await putRows(this.db, AgentEntity, [agent]);
      await putRows(this.db, VersionEntity, [
        { agentId: agent.id, version: 1, branchId: null, setup, createdBy, createdAt: now() },
      ]);
      return agent;
    });
  }

  /** An open branch. */
  async branch(agentId: string, nameOrId: string): Promise<BranchRow> {
    const open = { agentId, closedAt: IsNull() };
    const row = await this.db.table(BranchEntity).findOneBy([
      { ...open, name: nameOrId },
      { ...open, id: nameOrId },
    ]);
    return found(row, say('branch', 'ブランチ'), nameOrId);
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
}

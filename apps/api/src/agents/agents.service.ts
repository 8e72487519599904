import { Injectable } from '@nestjs/common';
import {
  type Agent,
  type Branch,
  type DiffQuery,
  isPiSetup,
  kindOf,
  type Page,
  type SetupDiff,
  type SetupQuery,
  type SetupVersion,
  type VersionHeader,
  type VersionQuery,
} from '@pxchat/contracts';
import { type AgentRow, type BranchRow, Store, type VersionRow } from '@pxchat/store';
import { patchBetween, toYaml } from './setup-text';

/** Reads agents. Wherever an agent or a branch is named, its id will do too. */
@Injectable()
export class AgentsService {
  constructor(private readonly store: Store) {}

  async list(): Promise<Agent[]> {
    return Promise.all((await this.store.agents.list()).map((row) => this.present(row)));
  }

  async get(name: string): Promise<Agent> {
    return this.present(await this.store.agents.get(name));
  }

  async setup(name: string, query: SetupQuery): Promise<SetupVersion> {
    const { agent, branch } = await this.line(name, query.branch);
    return this.presentVersion(await this.versionOn(agent, branch, query.version));
  }

  async versions(name: string, { branch: branchName, ...page }: VersionQuery): Promise<Page<VersionHeader>> {
    const { agent, branch } = await this.line(name, branchName);
    const { items, ...rest } = await this.store.agents.versions(agent.id, branch, page);
    return { ...rest, items: await Promise.all(items.map((row) => this.header(row))) };
  }

  async diff(name: string, query: DiffQuery): Promise<SetupDiff> {
    const { agent, branch } = await this.line(name, query.branch);
    const to = await this.versionOn(agent, branch, query.to);
    const first = query.from ?? (query.to === undefined ? branch?.baseVersion : undefined);
    const from = first ? await this.store.agents.version(agent.id, first) : await this.store.agents.previous(to);
    return { from: (from ?? to).version, to: to.version, patch: patchBetween(from ?? to, to) };
  }

  /** An agent, with an open branch of it or null for its main line. */
  async line(name: string, branchName?: string): Promise<{ agent: AgentRow; branch: BranchRow | null }> {
    const agent = await this.store.agents.get(name);
    return { agent, branch: branchName === undefined ? null : await this.store.agents.branch(agent.id, branchName) };
  }

  async presentVersion(row: VersionRow): Promise<SetupVersion> {
    return { ...(await this.header(row)), setup: row.setup, yaml: toYaml(row.setup) };
  }

  async presentBranch(row: BranchRow): Promise<Branch> {
    const { id, name, baseVersion, createdAt } = row;
    const { version } = await this.store.agents.latest(row.agentId, row);
    return { id, name, version, baseVersion, behind: await this.store.agents.behind(row), createdAt };
  }

  private versionOn(agent: AgentRow, branch: BranchRow | null, version?: number): Promise<VersionRow> {
    return version ? this.store.agents.version(agent.id, version) : this.store.agents.latest(agent.id, branch);
  }

  private async header({ version, branchId, createdBy, createdAt }: Omit<VersionRow, 'setup'>): Promise<VersionHeader> {
    const branch = branchId === null ? null : await this.store.agents.branchById(branchId);
    return { version, branch: branch?.name ?? null, createdBy, createdAt };
  }

  private async present(row: AgentRow): Promise<Agent> {
    const { setup, version, createdAt: updatedAt } = await this.store.agents.latest(row.id, null);
    const open = (await this.store.agents.branches(row.id)).filter(({ closedAt }) => closedAt === null);
    const { model, tools, signals } = isPiSetup(setup) ? setup : { model: null, tools: [], signals: [] };
    return {
      ...row,
      kind: kindOf(setup),
      model,
      tools,
      signals,
      version,
      branches: await Promise.all(open.map((branch) => this.presentBranch(branch))),
      updatedAt,
    };
  }
}

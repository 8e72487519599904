import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import {
  type Agent,
  type Branch,
  type Merge,
  type NewAgent,
  type Problem,
  Refusal,
  say,
  type Setup,
  type SetupEdit,
  type SetupSource,
  type SetupVersion,
  type Validation,
  type ValidationRequest,
} from '@pxchat/contracts';
import { Workspace } from '@pxchat/runs';
import { type AgentRow, type BranchRow, now, Store, type VersionRow } from '@pxchat/store';
import { differenceWith } from 'es-toolkit';
import { requireRole } from '../access/callers';
import type { Caller } from '../http/endpoint';
import { AgentsService } from './agents.service';
import { refuseNewReach } from './external';
import { sealHeaders } from './header-secrets';
import { refuseInUse } from './in-use';
import { mergeSetups } from './merge';
import { asSetup, invalidSetup, readSetup } from './setup-text';
import { asValidation, dataErrors, definitionErrors, unsafeParts, warnings } from './validation';

function refuseAny(problems: Problem[]): void {
  if (problems.length > 0) throw invalidSetup(problems);
}

/** Changes agents. It checks the author's role itself, since that depends on what is changed. */
@Injectable()
export class SetupsService {
  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
    private readonly agents: AgentsService,
  ) {}

  async create({ name, ...source }: NewAgent, author: Caller): Promise<Agent> {
    requireRole(author, 'admin');
    const id = randomUUID();
    const given = readSetup(source);
    refuseAny([...(await unsafeParts(this.workspace, id, given)), ...(await definitionErrors(this.workspace, given))]);
    await this.store.agents.exclusively(async () =>
      this.store.agents.create(name, await sealHeaders(this.workspace, id, given), { id, createdBy: author.name }),
    );
    return this.agents.get(id);
  }

  /** A save that changes nothing makes no version. */
  async save(
    name: string,
    { branch: branchName, version, ...source }: SetupEdit,
    author: Caller,
  ): Promise<SetupVersion> {
    if (branchName === undefined) requireRole(author, 'admin');
    const given = readSetup(source);
    if (branchName === undefined) refuseAny(await definitionErrors(this.workspace, given));
    const saved = await this.store.agents.exclusively(async () => {
      const { agent, branch } = await this.agents.line(name, branchName);
      const latest = await this.store.agents.latest(agent.id, branch);
      if (version !== undefined && version !== latest.version) throw stale(latest.version);
      if (author.role !== 'admin') {
        refuseNewReach(given, [latest.setup, (await this.store.agents.latest(agent.id, null)).setup]);
      }
      return this.append(agent, branch, given, author);
    });
    return this.agents.presentVersion(saved);
  }

  /** Checks the setup that is given, or else the latest one of the line. It saves nothing. */
  async validate(name: string, { branch: branchName, ...source }: ValidationRequest): Promise<Validation> {
    const { agent, branch } = await this.agents.line(name, branchName);
    const isGiven = source.setup !== undefined || source.yaml !== undefined;
    return this.check(isGiven ? source : { setup: (await this.store.agents.latest(agent.id, branch)).setup }, agent.id);
  }

  async check(source: SetupSource, agentId = ''): Promise<Validation> {
    try {
      const setup = readSetup(source);
      const errors = [...(await unsafeParts(this.workspace, agentId, setup)), ...(await this.errors(setup))];
      return asValidation(errors, await warnings(this.workspace, setup));
    } catch (error) {
      if (error instanceof Refusal && error.problems.length > 0) return asValidation(error.problems);
      throw error;
    }
  }

  async setDefault(name: string): Promise<Agent> {
    await this.store.agents.setDefault((await this.store.agents.get(name)).id);
    return this.agents.get(name);
  }

  remove(name: string): Promise<void> {
    return this.store.agents.exclusively(async () => {
      const agent = await this.store.agents.get(name);
      await refuseInUse(this.store, agent);
      await this.store.agents.remove(agent.id);
    });
  }

  async createBranch(name: string, branchName: string): Promise<Branch> {
    const agent = await this.store.agents.get(name);
    return this.agents.presentBranch(await this.store.agents.createBranch(agent.id, branchName));
  }

  deleteBranch(name: string, branchName: string): Promise<void> {
    return this.store.agents.exclusively(async () => {
      const agent = await this.store.agents.get(name);
      await this.close(await this.store.agents.branch(agent.id, branchName));
    });
  }

  /** Refused where both sides changed the same thing, or where the main line would gain an error. */
  async merge(name: string, branchName: string, { keepBranch }: Merge, author: Caller): Promise<SetupVersion> {
    requireRole(author, 'admin');
    const { agents } = this.store;
    const agent = await agents.get(name);
    const branch = await agents.branch(agent.id, branchName);
    const tips = (line: BranchRow): Promise<[VersionRow, VersionRow]> =>
      Promise.all([agents.latest(agent.id, null), agents.latest(agent.id, line)]);
    const [main, tip] = await tips(branch);
    const base = await agents.version(agent.id, branch.baseVersion);
    const { merged, conflicts } = mergeSetups(base.setup, main.setup, tip.setup);
    if (conflicts.length > 0) throw clash(conflicts);
    const setup = asSetup(merged);
    // Reading tables can take long, so it is done before other writers are held up.
    refuseAny(differenceWith(await this.errors(setup), await this.errors(main.setup), sameMessage));

    const saved = await agents.exclusively(async () => {
      const [mainNow, tipNow] = await tips(await agents.branch(agent.id, branch.id));
      if (mainNow.version !== main.version) throw stale(mainNow.version);
      if (tipNow.version !== tip.version) throw stale(tipNow.version);
      const version = await this.append(agent, null, setup, author);
      if (!keepBranch) await this.close(branch);
      else {
        await agents.changeBranch(branch.id, { baseVersion: version.version });
        await this.append(agent, { ...branch, baseVersion: version.version }, setup, author);
      }
      return version;
    });
    return this.agents.presentVersion(saved);
  }

  private async errors(setup: Setup): Promise<Problem[]> {
    return [...(await definitionErrors(this.workspace, setup)), ...(await dataErrors(this.workspace, setup))];
  }

  private async append(agent: AgentRow, branch: BranchRow | null, given: Setup, author: Caller): Promise<VersionRow> {
    refuseAny(await unsafeParts(this.workspace, agent.id, given));
    const setup = await sealHeaders(this.workspace, agent.id, given);
    const latest = await this.store.agents.latest(agent.id, branch);
    if (isDeepStrictEqual(setup, latest.setup)) return latest;
    return this.store.agents.addVersion({
      agentId: agent.id,
      branchId: branch?.id ?? null,
      setup,
      createdBy: author.name,
    });
  }

  private close(branch: BranchRow): Promise<void> {
    return this.store.agents.changeBranch(branch.id, { closedAt: now() });
  }
}

function sameMessage(one: Problem, other: Problem): boolean {
  return one.message.en === other.message.en;
}

function stale(version: number): Refusal {
  return new Refusal(
    'conflict',
    say(
      `Someone saved version ${version} in the meantime. Load it, and make your change again.`,
      `その間に別の人がバージョン ${version} を保存しました。最新の内容を読み込んでから、もう一度変更してください。`,
    ),
  );
}

function clash(paths: string[]): Refusal {
  const message = say('Changed on both the main line and the branch.', 'メインとブランチの両方で変更されています。');
  const fields = paths.map((path) => path || 'setup').join(', ');
  return new Refusal(
    'conflict',
    say(
      `The main line and the branch both changed ${fields}. Make the two agree there, or start a new branch.`,
      `メインとブランチの両方で ${fields} が変更されています。内容をそろえるか、新しいブランチを作成してください。`,
    ),
    paths.map((path) => ({ path, message })),
  );
}

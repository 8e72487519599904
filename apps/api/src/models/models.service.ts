import { Injectable } from '@nestjs/common';
import {
  type ConnectionTest,
  isPiSetup,
  type Message,
  type ModelEdit,
  type ModelProfile,
  ModelRole,
  type NewModel,
  OFFLINE,
  Refusal,
  say,
} from '@pxchat/contracts';
import { embed, Halt, PING_PROMPT, probe } from '@pxchat/models';
import { freezeModel, Workspace } from '@pxchat/runs';
import { type ModelRow, Store } from '@pxchat/store';

const TEST_DEADLINE_MS = 60_000;

@Injectable()
export class ModelsService {
  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
  ) {}

  async list(): Promise<ModelProfile[]> {
    return Promise.all((await this.store.models.list()).map((row) => this.present(row)));
  }

  async get(name: string): Promise<ModelProfile> {
    return this.present(await this.store.models.get(name));
  }

  async create({ name, apiKey, apiKeyEnv, ...stated }: NewModel): Promise<ModelProfile> {
    refuseKeyInUrl(stated.baseUrl);
    const settings = { api: 'openai-completions' as const, parameters: {}, prices: null, concurrency: null, ...stated };
    const key = { apiKeyEnv: null, sealedKey: null, ...this.keyChanges({ apiKey, apiKeyEnv }) };
    return this.present(await this.store.models.create({ name, settings, ...key }));
  }

  async change(name: string, { apiKey, apiKeyEnv, ...changes }: ModelEdit): Promise<ModelProfile> {
    if (changes.baseUrl) refuseKeyInUrl(changes.baseUrl);
    const changed = await this.store.models.change(name, (row) => {
      refuseBuiltIn(row);
      const settings = { ...row.settings, ...changes };
      // A pasted key was given for one address, and must not follow the profile to another.
      const sealedKey = settings.baseUrl === row.settings.baseUrl ? row.sealedKey : null;
      return { ...row, settings, sealedKey, ...this.keyChanges({ apiKey, apiKeyEnv }) };
    });
    return this.present(changed);
  }

  async remove(name: string): Promise<void> {
    const row = await this.store.models.get(name);
    refuseBuiltIn(row);
    const [user] = await this.usersOf(row);
    if (user) {
      throw new Refusal(
        'conflict',
        say(
          `"${user}" uses this model. Change that first.`,
          `「${user}」がこのモデルを使用しています。先にそちらを変更してください。`,
        ),
      );
    }
    await this.store.models.remove(row.id);
  }

  async setDefault(role: ModelRole, name: string | null): Promise<ModelProfile[]> {
    const row = name === null ? null : await this.store.models.get(name);
    if (row?.settings.api === OFFLINE && role !== 'chat') {
      throw new Refusal(
        'invalid',
        say(
          'The offline model can only answer. It cannot judge or embed.',
          'offline モデルは回答専用です。採点や埋め込みには使えません。',
        ),
      );
    }
    await this.store.models.setDefault(role, row?.id);
    return this.list();
  }

  async test(name: string): Promise<ConnectionTest> {
    const row = await this.store.models.get(name);
    const startedAt = performance.now();
    const signal = AbortSignal.timeout(TEST_DEADLINE_MS);
    const fault = await this.faultOf(row, signal).catch((error: unknown) => {
      if (error instanceof Halt) return error.reason.message;
      if (signal.aborted) return say('The model did not answer in time.', 'モデルが時間内に応答しませんでした。');
      throw error;
    });
    return {
      ok: !fault,
      ms: Math.round(performance.now() - startedAt),
      message: fault ?? say('The model answers.', 'モデルは応答しています。'),
    };
  }

  /** The presets and agent setups that name a profile. */
  private async usersOf({ id, name }: ModelRow): Promise<string[]> {
    const { presets, agents } = this.store;
    const isNamed = (reference: string | null | undefined): boolean => reference === id || reference === name;
    const users = (await presets.list())
      .filter(
        ({ settings: { judge, variants = [] } }) => isNamed(judge) || variants.some(({ model }) => isNamed(model)),
      )
      .map((preset) => preset.name);
    for (const agent of await agents.list()) {
      const { setup } = await agents.latest(agent.id, null);
      if (isPiSetup(setup) && isNamed(setup.model)) users.push(agent.name);
    }
    return users;
  }

  /** The default embedding profile is asked for an embedding, and any other for an answer. */
  private async faultOf(row: ModelRow, signal: AbortSignal): Promise<Message | null> {
    const model = freezeModel(row);
    const { models } = this.workspace;
    if ((await this.store.models.defaults()).embedding !== row.id)
      return probe(await models.open(model), undefined, signal);
    return embed(model, await models.keyFor(model), [PING_PROMPT], signal).then(
      () => null,
      (error: unknown) => (error instanceof Refusal ? error.text : Promise.reject(error)),
    );
  }

  /** A profile has one key: giving either kind drops the other. */
  private keyChanges({ apiKey, apiKeyEnv }: Pick<ModelEdit, 'apiKey' | 'apiKeyEnv'>): Partial<ModelRow> {
    if (apiKey && apiKeyEnv) {
      throw new Refusal(
        'invalid',
        say('Give a key or the name of its variable, not both.', 'キーか環境変数名のどちらか一方を指定してください。'),
      );
    }
    if (apiKey) return { apiKeyEnv: null, sealedKey: this.workspace.secrets.seal(apiKey) };
    if (apiKeyEnv) return { apiKeyEnv, sealedKey: null };
    return { ...(apiKey === null && { sealedKey: null }), ...(apiKeyEnv === null && { apiKeyEnv }) };
  }

  private async present(row: ModelRow): Promise<ModelProfile> {
    const defaults = await this.store.models.defaults();
    const defaultFor = ModelRole.options.filter((role) => defaults[role] === row.id);
    return {
      ...freezeModel(row),
      apiKeyEnv: row.apiKeyEnv,
      hasStoredKey: row.sealedKey !== null,
      defaultFor,
      createdAt: row.createdAt,
    };
  }
}

function refuseBuiltIn({ settings }: ModelRow): void {
  if (settings.api !== OFFLINE) return;
  throw new Refusal(
    'invalid',
    say('The offline model is built in and cannot be changed.', 'offline モデルは組み込みのため変更できません。'),
  );
}

/** Every viewer, manifest and baseline file shows the base URL. */
function refuseKeyInUrl(baseUrl: string): void {
  const { username, password } = new URL(baseUrl);
  if (!username && !password) return;
  throw new Refusal(
    'invalid',
    say(
      'A base URL cannot hold a user name or password. Give the key on its own.',
      'ベース URL にユーザー名やパスワードは含められません。キーは別に指定してください。',
    ),
  );
}

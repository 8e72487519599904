import type { Secrets } from '@pxchat/config';
import { type FrozenModel, type ModelRole, Refusal, say } from '@pxchat/contracts';
import { Halt, type ModelClient, openModel } from '@pxchat/models';
import type { ModelRow, Store } from '@pxchat/store';

const ROLES_JA: Record<ModelRole, string> = {
  chat: 'チャットモデル',
  judge: 'ジャッジ',
  'accuracy-judge': '正確性ジャッジ',
  embedding: '埋め込みモデル',
};

export function freezeModel({ id, name, settings }: ModelRow): FrozenModel {
  return { id, name, ...settings };
}

/** Finds model profiles and their keys. A key stays in this process: manifests and Temporal never hold one. */
export class ModelAccess {
  constructor(
    private readonly store: Store,
    private readonly secrets: Secrets,
  ) {}

  /** The named profile, else the role's default. Nothing else is ever chosen. */
  async choose(role: ModelRole, name?: string | null): Promise<FrozenModel> {
    const row = name ? await this.store.models.get(name) : await this.store.models.defaultFor(role);
    if (row) return freezeModel(row);
    const commands = `\`pxeval models add NAME --base-url URL --model ID\`, \`pxeval models default ${role} NAME\``;
    throw new Refusal(
      'blocked',
      say(
        `No ${role} model is set. Add one and make it the default in Settings → Models (or with ${commands}), or name one when you start a run.`,
        `${ROLES_JA[role]}が未設定です。設定の「モデル」で追加して既定にする（${commands}）か、ランで指定してください。`,
      ),
    );
  }

  async open(model: FrozenModel): Promise<ModelClient> {
    return openModel(model, await this.keyFor(model));
  }

  /** The profile's present key, so that a paused run resumes with a new one, but only for the address it was given for. */
  async keyFor({ id, name, baseUrl }: FrozenModel): Promise<string | undefined> {
    const row = await this.store.models.find(id);
    if (row?.settings.baseUrl !== baseUrl) return undefined;
    if (row.sealedKey) return this.unseal(row.sealedKey, name);
    if (!row.apiKeyEnv) return undefined;
    const key = process.env[row.apiKeyEnv];
    if (key) return key;
    throw new Halt({
      code: 'auth',
      message: say(
        `The model "${name}" takes its key from ${row.apiKeyEnv}, which the server does not have. Put it in .env or the environment, and restart \`pxeval serve\` if it is running.`,
        `モデル「${name}」のキー ${row.apiKeyEnv} がサーバーにありません。.env か環境変数に設定し、\`pxeval serve\` を実行中なら再起動してください。`,
      ),
    });
  }

  private unseal(sealedKey: string, name: string): string {
    try {
      return this.secrets.open(sealedKey);
    } catch {
      throw new Halt({
        code: 'auth',
        message: say(
          `The key of the model "${name}" was stored under another secret key. Set PXCHAT_SECRET_KEY as it was, or paste the key again.`,
          `モデル「${name}」のキーは別の秘密鍵で保存されています。PXCHAT_SECRET_KEY を元に戻すか、キーを入力し直してください。`,
        ),
      });
    }
  }
}

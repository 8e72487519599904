import { type Config, prepareHome, Secrets } from '@pxchat/config';
import { openStore, type Store } from '@pxchat/store';
import { ModelAccess } from './model-access';
import { PinnedData } from './pinned-data';
import { seedWorkspace } from './seed';

/** What the API and the worker both hold open. */
export class Workspace {
  readonly secrets: Secrets;
  readonly models: ModelAccess;
  readonly data: PinnedData;

  private constructor(
    readonly config: Config,
    readonly store: Store,
  ) {
    this.secrets = new Secrets(config);
    this.models = new ModelAccess(store, this.secrets);
    this.data = new PinnedData(config, store, this.models);
  }

  static async open(config: Config): Promise<Workspace> {
    prepareHome(config);
    const store = await openStore(config.store);
    await seedWorkspace(store);
    return new Workspace(config, store);
  }

  async close(): Promise<void> {
    await this.data.close();
    await this.store.close();
  }
}

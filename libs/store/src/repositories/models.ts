import { randomUUID } from 'node:crypto';
import { type ModelRole, say } from '@pxchat/contracts';
import type { Database } from '../database';
import { ModelEntity, type ModelRow } from '../entities/workspace';
import { found, refuseTaken } from '../refusals';
import { now, putRows } from '../rows';
import type { Settings } from './settings';

const KIND = say('model profile', 'モデル');

/** The id of the profile that each role uses. */
export type ModelDefaults = Partial<Record<ModelRole, string>>;

export class Models {
  constructor(
    private readonly db: Database,
    private readonly settings: Settings,
  ) {}

  list(): Promise<ModelRow[]> {
    return this.db.table(ModelEntity).find({ order: { createdAt: 'ASC' } });
  }

  find(nameOrId: string): Promise<ModelRow | null> {
    return this.db.table(ModelEntity).findOneBy([{ name: nameOrId }, { id: nameOrId }]);
  }

  async get(nameOrId: string): Promise<ModelRow> {
    return found(await this.find(nameOrId), KIND, nameOrId);
  }

  create(fields: Omit<ModelRow, 'id' | 'createdAt'>): Promise<ModelRow> {
    return this.db.write('models', async () => {
      refuseTaken(Boolean(await this.find(fields.name)), KIND, fields.name);
      const row = { ...fields, id: randomUUID(), createdAt: now() };
      await putRows(this.db, ModelEntity, [row]);
      return row;
    });
  }

  change(name: string, edit: (row: ModelRow) => ModelRow): Promise<ModelRow> {
    return this.db.write('models', async () => {
      const row = edit(await this.get(name));
      await putRows(this.db, ModelEntity, [row], { replace: true });
      return row;
    });
  }

  async remove(id: string): Promise<void> {
    await this.db.write('models', () => this.db.table(ModelEntity).delete({ id }));
  }

  async defaults(): Promise<ModelDefaults> {
    return (await this.settings.get<ModelDefaults>('defaultModels')) ?? {};
  }

  async defaultFor(role: ModelRole): Promise<ModelRow | null> {
    const id = (await this.defaults())[role];
    return id ? this.find(id) : null;
  }

  setDefault(role: ModelRole, id: string | undefined): Promise<void> {
    return this.db.write('models', async () =>
      this.settings.set('defaultModels', { ...(await this.defaults()), [role]: id }),
    );
  }
}

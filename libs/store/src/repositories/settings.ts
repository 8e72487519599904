import { DEFAULT_SETTINGS, type WorkspaceSettings, type WorkspaceSettingsEdit } from '@pxchat/contracts';
import type { Database } from '../database';
import { SettingEntity } from '../entities/workspace';
import { putRows } from '../rows';

/** Single values of the workspace. Whoever owns a name knows the type of its value. */
export class Settings {
  constructor(private readonly db: Database) {}

  async get<T>(name: string): Promise<T | null> {
    return ((await this.db.table(SettingEntity).findOneBy({ name }))?.value ?? null) as T | null;
  }

  async workspace(): Promise<WorkspaceSettings> {
    return { ...DEFAULT_SETTINGS, ...(await this.get<WorkspaceSettingsEdit>('workspace')) };
  }

  changeWorkspace(changes: WorkspaceSettingsEdit): Promise<WorkspaceSettings> {
    return this.db.write('settings', async () => {
      await this.set('workspace', { ...(await this.get<WorkspaceSettingsEdit>('workspace')), ...changes });
      return this.workspace();
    });
  }

  set(name: string, value: unknown): Promise<void> {
    return this.db.write('settings', () => putRows(this.db, SettingEntity, [{ name, value }], { replace: true }));
  }
}

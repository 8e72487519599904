import { Injectable } from '@nestjs/common';
import type { NewPreset, Preset, PresetEdit, RunSettings } from '@pxchat/contracts';
import { selectedKeys } from '@pxchat/runs';
import { type PresetRow, Store } from '@pxchat/store';

@Injectable()
export class PresetsService {
  constructor(private readonly store: Store) {}

  async list(slug?: string): Promise<Preset[]> {
    const suites = slug === undefined ? await this.store.suites.list() : [await this.store.suites.get(slug)];
    const presets = Map.groupBy(await this.store.presets.list(), ({ suiteId }) => suiteId);
    return suites.flatMap((suite) => (presets.get(suite.id) ?? []).map((row) => present(suite.slug, row)));
  }

  async get(slug: string, name: string): Promise<Preset> {
    const suite = await this.store.suites.get(slug);
    return present(suite.slug, await this.store.presets.get(suite.id, name));
  }

  async create(slug: string, fields: NewPreset): Promise<Preset> {
    const suite = await this.store.suites.get(slug);
    await this.refuseUnknownNames(suite.id, fields.settings);
    return present(suite.slug, await this.store.presets.create({ ...fields, suiteId: suite.id }));
  }

  async change(slug: string, name: string, changes: PresetEdit & { baselineRunId?: null }): Promise<Preset> {
    const suite = await this.store.suites.get(slug);
    await this.refuseUnknownNames(suite.id, changes.settings ?? {});
    return present(suite.slug, await this.store.presets.change(suite.id, name, changes));
  }

  async remove(slug: string, name: string): Promise<void> {
    await this.store.presets.remove((await this.get(slug, name)).id);
  }

  /** A typo should be found now, not by a schedule at night. */
  private async refuseUnknownNames(
    suiteId: string,
    { selection, variants = [], judge, criteria }: RunSettings,
  ): Promise<void> {
    const { agents, models } = this.store;
    if (selection?.by === 'explicit') await selectedKeys(this.store, suiteId, selection);
    if (judge) await models.get(judge);
    if (criteria) await this.store.criteria.get(criteria);
    for (const { agent, branch, version, model } of variants) {
      const { id } = await agents.get(agent);
      if (branch) await agents.branch(id, branch);
      if (version) await agents.version(id, version);
      if (model) await models.get(model);
    }
  }
}

function present(suite: string, { suiteId, ...preset }: PresetRow): Preset {
  return { ...preset, suite };
}
